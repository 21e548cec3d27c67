"""Reads a text file."""

import io
import sys
from pathlib import Path

from recipedata.errors import RecipeDataError


def read_lines(file: Path | None) -> list[str]:
    source = file or "Standard input"
    try:
        text = (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig")
    except OSError as error:
        raise RecipeDataError(f"Cannot read {source}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RecipeDataError(f"{source} is not UTF-8 at line {line}. Save it as UTF-8.") from error
    if "\0" in text:
        raise RecipeDataError(f"{source} has NUL bytes, as UTF-16 does. Save it as UTF-8.")
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]
