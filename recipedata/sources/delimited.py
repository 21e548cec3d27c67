"""Reads CSV and its kin, and finds the table in a grid of cells."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from recipedata.sources import limits
from recipedata.sources.drafts import Reason, RecordError, Row
from recipedata.sources.streams import HEAD, Source, lines_of

Cells = Sequence[str]
Objection = Callable[[Cells], str | None]
"""Says why a row cannot be the header, or nothing if it can."""

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 50


def read_delimited(
    source: Source, objection: Objection, encoding: str | None, delimiter: str | None
) -> tuple[Cells, Iterator[Row | RecordError]]:
    """The header and the rows under it. The delimiter is the one that reveals a header."""
    csv.field_size_limit(limits.RECORD_CHARACTERS)
    with source.text(encoding) as text:
        head = text.read(HEAD).removeprefix("\ufeff")
    tops = {
        mark: _top(csv.reader(io.StringIO(head, newline=""), delimiter=mark, skipinitialspace=True))
        for mark in delimiter or DELIMITERS
    }
    for mark, top in tops.items():
        if (start := header_index(top, objection)) is not None:
            grid = islice(_grid(source, encoding, mark), start + 1, None)
            return top[start], rows_under(top[start], grid, source)
    raise source.error(no_header([cells for top in tops.values() for cells in top[:5]], objection))


def header_index(top: Sequence[Cells], objection: Objection) -> int | None:
    return next((index for index, cells in enumerate(top) if objection(cells) is None), None)


def no_header(top: Sequence[Cells], objection: Objection) -> str:
    """The objection to the likeliest header: the first of the rows with most short cells."""
    likeliest = max(top, key=lambda cells: sum(0 < len(c) < 30 for c in cells), default=())
    return objection(likeliest) or "has no header."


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
                Reason.WRONG_CELL_COUNT,
                f"The row has {len(cells)} cells and the header {width}. Look for a missing cell, "
                "or for a delimiter or a line break outside quotes.",
            )
        else:
            for first, second in repeated:
                if cells[first] != cells[second]:
                    raise source.error(f"has two columns named {names[first]!r}. Rename one.")
            yield dict(zip(names, cells, strict=False))


def _top(rows: Iterable[Cells]) -> list[Cells]:
    return list(islice(rows, ROWS_ABOVE_HEADER + 1))


def _grid(source: Source, encoding: str | None, delimiter: str) -> Iterator[Cells | RecordError]:
    line = ""

    def remembered(lines: Iterable[str]) -> Iterator[str]:
        nonlocal line
        for line in lines:  # noqa: UP028 (the loop sets `line`)
            yield line

    with source.text(encoding) as text:
        # Python's reader, as polars' pads a short row silently and cannot read on past a bad one.
        lines = remembered(lines_of(text, source))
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
                yield RecordError(
                    Reason.MALFORMED_RECORD,
                    f"The quotes are wrong from line {start:,} to line {reader.line_num:,}.",
                )
                continue
            if 1 < len(cells) < width and not line.endswith(("\n", "\r")):
                raise source.damaged(f"it ends in the middle of line {reader.line_num:,}")
            width = len(cells) or width
            yield cells
