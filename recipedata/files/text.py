"""Reads a command's input as lines."""

import sys
from pathlib import Path

from recipedata.errors import RecipeDataError
from recipedata.files.streams import Source


def read_lines(path: Path | None) -> list[str]:
    """The lines of a file, or of standard input for None, without their ends."""
    try:
        # Read once, as a pipe cannot be read again.
        content = path.read_bytes() if path else sys.stdin.buffer.read()
    except OSError as error:
        raise RecipeDataError(f"Cannot read {path or 'the input'}: {error.strerror}.") from error
    source = Source(str(path or "Standard input"), path or Path(), content=content)
    lines = [line.rstrip("\r\n") for line in source.lines(None)]
    if any("\0" in line for line in lines):
        raise source.error("has NUL bytes, which text does not. Save it as UTF-8.")
    return lines
