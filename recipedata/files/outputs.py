"""Writes a command's output to a path that the user gave, and overwrites nothing of the user's.

Beside each file that it writes is a hidden one with the file's SHA-256. By that, a later run
knows its own output from another file and from one that has been edited since.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from recipedata.errors import RecipeDataError
from recipedata.files.atomic import drafting, replace_file, replacing_folder
from recipedata.files.hashes import sha256

Inputs = Iterable[Path | None]
"""The files and folders that a command reads. None stands for an option that was not given."""


def check_output(path: Path, inputs: Inputs = ()) -> None:
    """Raises a `RecipeDataError` unless the file is new, empty, or as `writing` last left it."""
    _refuse_inputs(path, inputs)
    real = path.resolve()
    if not (above := next(parent for parent in real.parents if parent.exists())).is_dir():
        raise RecipeDataError(f"{path} cannot be written, as {above} is not a folder.")
    if not path.exists():
        return
    if not path.is_file():
        what = "a folder" if path.is_dir() else "not a regular file"
        raise RecipeDataError(f"{path} is {what}. Give the name of a file to write.")
    if real.stat().st_size and sha256(real) not in _written(real):
        what = "has changed since recipedata wrote it" if _written(real) else "exists already"
        raise RecipeDataError(
            f"{path} {what}, and would be overwritten. Move or delete it, or give another path."
        )


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yields a temporary file, which replaces `path` if the block succeeds. A link stays a link."""
    check_output(path)
    with drafting(real := path.resolve()) as draft:
        yield draft
        check_output(path)
        # Both hashes are recorded, in case the process is killed before the rename.
        hashes = [sha256(file) for file in (real, draft) if file.exists()]
        replace_file(_record_of(real), "".join(f"{digest}\n" for digest in hashes))


@contextmanager
def new_folder(folder: Path, inputs: Inputs) -> Iterator[Path]:
    """Yields a temporary folder, which becomes `folder` if the block succeeds."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RecipeDataError(f"{folder} is in use. Name a new or an empty folder.")
    _refuse_inputs(folder, inputs)
    with replacing_folder(folder.resolve()) as draft:
        yield draft


def _refuse_inputs(path: Path, inputs: Inputs) -> None:
    for read in filter(None, inputs):
        if path.resolve().is_relative_to(read.resolve()):
            where = f"lies inside {read}, which is" if read.is_dir() else "is"
            raise RecipeDataError(f"{path} {where} an input of this command. Give another path.")


def _record_of(file: Path) -> Path:
    return file.with_name(f".{file.name}.sha256")


def _written(file: Path) -> list[str]:
    record = _record_of(file)
    return record.read_text("ascii", "replace").split() if record.is_file() else []
