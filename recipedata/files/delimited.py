"""Reads delimited text such as CSV, and finds the header among rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import limits
from recipedata.files.records import RecordError, Row
from recipedata.files.streams import Source

Cells = Sequence[str]
HeaderCheck = Callable[[Cells], str | None]
"""Says why a row cannot be the header, or nothing if it can."""

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 50


class NoHeaderError(RecipeDataError):
    """No row near the top is an acceptable header."""


def read_delimited(
    source: Source, check: HeaderCheck, encoding: str | None, delimiter: str | None
) -> tuple[Cells, Iterator[Row | RecordError]]:
    """The header and the rows under it."""
    delimiter, start, header = find_header(source, check, encoding, delimiter)
    rows = islice(numbered_rows(source, encoding, delimiter), start + 1, None)
    return header, rows_under(header, (cells for _, cells in rows), source)


def find_header(
    source: Source, check: HeaderCheck, encoding: str | None, delimiter: str | None
) -> tuple[str, int, Cells]:
    """The first delimiter that gives an acceptable header, that row's index, and its cells."""
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    head = source.read(encoding)
    refused: list[Cells] = []
    for mark in delimiter or DELIMITERS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=mark, skipinitialspace=True)
        top = list(islice(rows, ROWS_ABOVE_HEADER + 1))
        if (start := header_index(top, check)) is not None:
            return mark, start, top[start]
        refused += top[:5]
    raise NoHeaderError(f"{source.name} {no_header(refused, check)}")


def header_index(top: Sequence[Cells], check: HeaderCheck) -> int | None:
    return next((index for index, cells in enumerate(top) if check(cells) is None), None)


def no_header(top: Sequence[Cells], check: HeaderCheck) -> str:
    """What is wrong with the likeliest header: the first of the rows with most short cells."""
    likeliest = max(top, key=lambda cells: sum(0 < len(c) < 30 for c in cells), default=())
    return check(likeliest) or "has no header."


def rows_under(
    header: Cells, grid: Iterable[Cells | RecordError], source: Source
) -> Iterator[Row | RecordError]:
    names = [name.strip() or f"Unnamed: {index}" for index, name in enumerate(header)]
    width = max(index for index, name in enumerate(header, 1) if name.strip())
    last = {name: index for index, name in enumerate(names)}
    repeated = [(index, last[name]) for index, name in enumerate(names) if index != last[name]]
    for cells in grid:
        if isinstance(cells, RecordError):
            yield cells
        elif cells == header or not any(map(str.strip, cells)):
            continue
        elif len(cells) < width or any(map(str.strip, cells[len(header) :])):
            yield RecordError(
                "wrong_cell_count",
                f"The row has {len(cells)} cells and the header {width}. Look for a missing cell, "
                "or for a delimiter or a line break outside quotes.",
            )
        else:
            for first, second in repeated:
                if cells[first] != cells[second]:
                    raise source.error(f"has two columns named {names[first]!r}. Rename one.")
            yield dict(zip(names, cells, strict=False))


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """`RecipeId`, `Recipe ID` and `recipe_id` are one name."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return "_".join(re.findall(r"[^\W_]+", words))


def bare(name: str) -> str:
    """In capitals, `RECIPEID` has lost its word breaks, so names are compared without them."""
    return folded(name).replace("_", "")


def numbered_rows(
    source: Source, encoding: str | None, delimiter: str, *, short_rows: bool = False
) -> Iterator[tuple[int, Cells | RecordError]]:
    """Each row, after the number of its last line.

    A short last row with no line end means that the file is cut, unless `short_rows` are usual.
    """
    line = ""

    def remembered(lines: Iterable[str]) -> Iterator[str]:
        nonlocal line
        for line in lines:  # noqa: UP028 (the loop sets `line`)
            yield line

    # Python's reader, as polars' pads a short row silently and cannot continue past a bad one.
    lines = remembered(source.lines(encoding))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    width = 0
    while True:
        start = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise source.too_large() from error
            if "end of data" in str(error):
                raise source.damaged(f"a quote from line {start:,} is never closed") from error
            problem = f"The quotes are wrong from line {start:,} to line {reader.line_num:,}."
            yield reader.line_num, RecordError("malformed_record", problem)
            continue
        if not short_rows and 1 < len(cells) < width and not line.endswith(("\n", "\r")):
            raise source.damaged(f"it ends in the middle of line {reader.line_num:,}")
        width = len(cells) or width
        yield reader.line_num, cells


def inert(cells: pl.Expr) -> pl.Expr:
    """Text that a spreadsheet shows as it is, and never runs as a formula."""
    return cells.str.replace(r"^(\s*[=+\-@])", "'$1")
