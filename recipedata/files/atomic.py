"""Writes that either happen whole or not at all."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def replace_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.partial")
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_json(path: Path, content: object) -> None:
    replace_file(path, json.dumps(content, indent=2) + "\n")


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty draft, which takes the folder's place only if the block ends well."""
    draft = folder.with_name(f".{folder.name}.partial")
    previous = folder.with_name(f".{folder.name}.previous")

    def recover() -> None:
        """Undoes a swap that was stopped between its two renames."""
        if previous.exists() and not folder.exists():
            previous.rename(folder)

    recover()
    for leftover in (draft, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if folder.exists():
            folder.rename(previous)
        draft.rename(folder)
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        recover()
        shutil.rmtree(draft, ignore_errors=True)
