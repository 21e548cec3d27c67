"""Reads a small table as a spreadsheet saves it."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from recipedata.files.delimited import Cells, folded, read_delimited
from recipedata.files.records import RecordError
from recipedata.files.streams import Source


def read_table(path: Path, required: Collection[str]) -> pl.DataFrame:
    """Every named column as trimmed text, under its name in lower snake case.

    The header is the first row that has the `required` names. A blank cell is the empty string.
    """

    def header_problem(cells: Cells) -> str | None:
        names = [name for name in map(folded, cells) if name]
        if names and set(required) <= set(names):
            return None
        missing = ", ".join(name for name in required if name not in names)
        return f"has no header with {missing or 'names'}. Found: {', '.join(names) or 'nothing'}."

    source = Source(str(path), path)
    header, rows = read_delimited(source, header_problem, encoding=None, delimiter=None)
    columns: dict[str, list[str]] = {name.strip(): [] for name in header if folded(name)}
    if len(set(map(folded, columns))) < len(columns):
        raise source.error(f"has two columns of one name, among {', '.join(columns)}. Rename one.")
    for position, row in enumerate(rows, 1):
        if isinstance(row, RecordError):
            raise source.error(f"cannot be read at record {position:,}. {row.detail}")
        for name, cells in columns.items():
            cells.append(row.get(name, "").strip())
    return pl.DataFrame(
        pl.Series(folded(name), cells, pl.String) for name, cells in columns.items()
    )
