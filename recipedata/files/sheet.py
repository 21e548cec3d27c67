"""Reads a small CSV file that a user keeps by hand. Each row is read, or refused by its line."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import OSA

from recipedata.errors import RecipeDataError
from recipedata.files.delimited import DELIMITERS, Cells, bare, find_header, folded, numbered_rows
from recipedata.files.records import RecordError
from recipedata.files.streams import Source

_LINE_BREAK = re.compile(r"\r\n?|\n")


class Row(NamedTuple):
    place: str
    """The file and the line, for messages."""
    cells: dict[str, str]
    """The trimmed text under each of our columns, and under "" all that has no column's name."""
    typed: list[str]
    """Every cell as it was typed."""


class Sheet(NamedTuple):
    text: str
    delimiter: str
    columns: list[str]
    """The header's cells: our name for each of our columns, and the user's own as typed."""
    rows: list[Row]
    titles: list[Row]
    """The comments and the rows of one cell that stand above the header."""
    grid: list[list[str]]
    """The whole file's cells as typed. It shares each row's `typed`."""


def read_sheet(
    file: Path | Source,
    ours: Collection[str],
    needed: Sequence[Sequence[str]],
    *,
    allow_extra_cells: bool = False,
    encoding: str | None = None,
) -> Sheet:
    """The sheet whose header has one name from each group of `needed`. It may be an empty file.

    Columns that are not `ours` are the user's own. Rows above the header, as after a sort, are
    read like those under it.
    """
    source = file if isinstance(file, Source) else Source(str(file), file)
    if not (text := source.read(encoding, -1)).strip(",; \t\r\n"):
        return Sheet(text, ",", [], [], [], [])
    spellings = {bare(name): name for name in ours}

    def columns_of(cells: Cells) -> list[str]:
        plain = (unicodedata.normalize("NFKC", cell).strip() for cell in cells)
        return [spellings.get(bare(cell), cell) for cell in plain]

    def problem(cells: Cells) -> str | None:
        found = columns_of(cells)
        if lacking := next((names for names in needed if set(names).isdisjoint(found)), None):
            wanted, shown = " or ".join(map(repr, lacking)), ", ".join(filter(None, found))
            return f"needs a header, and has no column {wanted}. Found: {shown[:200]!r}."
        return None

    delimiter, start, header = find_header(source, problem, encoding, None)
    sheet = Sheet(text, delimiter, columns_of(header), [], [], [])
    _check_columns(sheet.columns, ours, needed, source)
    lines, line = _LINE_BREAK.split(text), 1
    for last, cells in numbered_rows(source, encoding, delimiter, short_rows=True):
        if isinstance(cells, RecordError):
            raise source.error(f"is not valid CSV. {cells.detail}")
        is_above = len(sheet.grid) < start
        place = f"{source.name}, line {line}" + " (above the header)" * is_above
        row = _row(place, list(cells), sheet.columns, ours)
        sheet.grid.append(row.typed)
        _refuse_swallowed_rows(place, lines[line - 1 : last], delimiter)
        line, filled = last + 1, [cell for cell in cells if cell.strip()]
        if not filled or cells == header:
            continue
        is_comment = filled[0].startswith("# ")
        if len(filled) == 1 and not is_comment and _holds_cells(filled[0], DELIMITERS):
            raise RecipeDataError(
                f"{place}: the whole row is in one cell. Separate its cells with {delimiter!r}, "
                "as in the header."
            )
        if is_above and (len(filled) == 1 or is_comment):
            sheet.titles.append(row)
        elif "".join(cells[len(header) :]).strip() and not allow_extra_cells:
            raise RecipeDataError(
                f"{place}: more cells than the header has columns. Put the reason in quotes, "
                f"and any other cell that has a {delimiter!r}."
            )
        else:
            sheet.rows.append(row)
    return sheet


def _row(place: str, typed: list[str], columns: list[str], ours: Collection[str]) -> Row:
    cells = dict.fromkeys(("", *ours), "")
    for column, cell in zip(columns, typed, strict=False):
        if column in cells:
            cells[column] += cell.strip()
    return Row(place, cells, typed)


def _check_columns(
    columns: list[str], ours: Collection[str], needed: Sequence[Sequence[str]], source: Source
) -> None:
    """What is typed under a misspelt or a repeated name would be lost."""
    if repeated := [name for name in ours if columns.count(name) > 1]:
        raise source.error(f"has two columns named {repeated[0]!r}. Rename one.")
    # Beside a `verdict` that the sheet must have and has, `verdict 2` is the user's own.
    settled = {name for names in needed for name in names if name in columns}
    for column in (column for column in columns if column not in ours):
        for name in (name for name in ours if name not in settled and _is_near(column, name)):
            raise source.error(
                f"has a column {column[:80]!r}, which would be ignored. Did you mean {name!r}? "
                "If it is a column of your own, give it a name less like ours."
            )


def _is_near(column: str, name: str) -> bool:
    """Whether it is a slip of the keys, as `contians`, or a rewording, as `free_from`."""
    typed, meant, first_word = bare(column), bare(name), name.partition("_")[0]
    is_slip = OSA.distance(typed, meant) <= max(1, len(meant) // 4)
    is_another_word = len(typed) == len(meant) and typed[0] != meant[0] and {*typed} != {*meant}
    stem = first_word if len(first_word) > 2 else name
    return (is_slip and not is_another_word) or f"{folded(column)}_".startswith(f"{stem}_")


def _refuse_swallowed_rows(place: str, lines: list[str], delimiter: str) -> None:
    """Two stray quotes make one cell of the rows between them, and that is valid CSV.

    `lines` are those of one row. A cell may have several lines, if they read as prose.
    """
    for line in lines[1:]:
        inside, is_spaced = line.partition('"')[0], f'{delimiter} "' in lines[0]
        if _holds_cells(inside, delimiter) or (is_spaced and f"{delimiter} " in inside):
            raise RecipeDataError(
                f"{place}: a quote opens here and takes in {line[:60]!r}, which looks like a row. "
                "Close or remove the quote. If it is all one cell, write it on one line."
            )


def _holds_cells(text: str, delimiters: str) -> bool:
    """Whether a delimiter has no space after it, or follows an id. Prose has neither."""
    mark = f"[{re.escape(delimiters)}]"
    text = re.sub(r"(?<=[ $€£]\d),(?=\d{3}\b)", "", text.strip())
    return bool(re.search(rf"{mark}\S|^(?=\S*[\d/])\S+{mark} ", text))
