"""SHA-256 of files and of texts."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256_of_text_file(path: Path) -> str:
    """The same for any line ends, as git may check a file out with others."""
    return hashlib.sha256(b"\n".join(path.read_bytes().splitlines())).hexdigest()


def sha256_of_texts(texts: Iterable[str]) -> str:
    return hashlib.sha256("".join(texts).encode()).hexdigest()
