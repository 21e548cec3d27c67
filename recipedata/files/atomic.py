"""Writes that either happen whole or not at all."""

import ctypes
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import to_builtins

# Linux's values, from fcntl.h and fs.h.
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yields a temporary path, which is renamed to `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.partial")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, text: str) -> None:
    with drafting(path) as draft:
        draft.write_bytes(text.encode())


def replace_json(path: Path, content: object) -> None:
    replace_file(path, json.dumps(content, indent=2, default=to_builtins) + "\n")


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty temporary folder, which replaces `folder` if the block succeeds."""
    draft = folder.with_name(f".{folder.name}.partial")
    previous = folder.with_name(f".{folder.name}.previous")

    def clean_up() -> None:
        if previous.exists() and not folder.exists():
            previous.rename(folder)  # A swap was stopped between its two renames.
        for leftover in (draft, previous):
            shutil.rmtree(leftover, ignore_errors=True)

    clean_up()
    draft.mkdir(parents=True)
    try:
        yield draft
        if not folder.exists():
            draft.rename(folder)
        elif not _exchange(draft, folder):
            folder.rename(previous)
            draft.rename(folder)
    finally:
        clean_up()


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders atomically. Returns False where the system cannot."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    names = (_AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other))
    return rename is not None and rename(*names, _RENAME_EXCHANGE) == 0
