"""Read the lexicon's files and a user's overrides, and check that they make a hierarchy."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from rapidfuzz import process

from recipedata.errors import RecipeDataError
from recipedata.files.delimited import Cells, filled_rows
from recipedata.files.streams import Source
from recipedata.food.data_files import DATA
from recipedata.food.lexicon.stems import Words, key
from recipedata.food.nutrients import NUTRIENTS

BUILT_IN = DATA / "foods"
ENTRY_COLUMNS = ("name", "is_a", "synonyms", "contains", "may_contain", "free_of", "high")
COLUMNS = (*ENTRY_COLUMNS, "purchase", "jobs", "substitutes", "nutrition")
#: The columns that name other entries.
REFERENCES = ("is_a", "contains", "may_contain", "free_of")


@dataclass(frozen=True)
class Entry:
    """One row of the lexicon. `place` is its file and line, for messages."""

    name: str
    is_a: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    free_of: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    # Only a user's row fills these four. They amend the other built-in tables.
    purchase: tuple[str, ...] = ()
    jobs: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    nutrition: tuple[str, ...] = ()
    place: str = ""

    @property
    def links(self) -> tuple[str, ...]:
        return self.is_a + self.contains + self.may_contain

    def error(self, column: str, value: str, problem: str) -> RecipeDataError:
        """The error for one wrong value in this row."""
        return RecipeDataError(f"{self.place}: {value!r} under {column} {problem}")


def read_entries(path: Path) -> list[Entry]:
    """The rows of a lexicon or overrides file."""
    header, rows = read_rows(path)
    return [_entry(header, row, f"{path.name}, line {number}") for number, row in rows]


def read_rows(path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """A file's column names, and each row with its line, as a spreadsheet or an editor saved it."""
    # Detecting an encoding takes a tenth of a second, and that of our own files is known.
    source, encoding = Source(str(path), path), "utf-8" if path.parent == BUILT_IN else None
    header, filled = filled_rows(source, _header_problem, encoding)
    return _columns(header), filled


def _columns(header: Cells) -> list[str]:
    return [_tidy(cell).replace(" ", "_") for cell in header]


def _header_problem(cells: Cells) -> str | None:
    header = _columns(cells)
    for column in filter(None, header):
        if column not in (*COLUMNS, "reason") or header.count(column) > 1:
            return (
                f"has a wrong header: the column {column[:80]!r} is unknown or repeated. It must "
                f"have name and any of {', '.join(COLUMNS[1:])} and reason."
            )
    return None if "name" in header else "has no column 'name'. Add it to the header."


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).lower().split())


def _entry(header: list[str], row: list[str], place: str) -> Entry:
    cells = dict(zip(header, row, strict=False))
    if any(cell.strip() for cell in [*row[len(header) :], cells.get("", "")]):
        raise RecipeDataError(
            f"{place}: more cells than the header has columns. "
            "Separate several values with |, and quote a reason that has a comma."
        )
    name = _tidy(cells.get("name", ""))
    if not key(name):
        raise RecipeDataError(f"{place}: the name is empty. Name the food, or delete the row.")
    if not _tidy("".join(cells.get(column, "") for column in COLUMNS)).isprintable():
        raise RecipeDataError(f"{place}: a cell has an invisible control character. Retype it.")
    lists = {
        column: tuple(filter(None, map(str.strip, re.split("[|,;]", _tidy(cell)))))
        for column in COLUMNS[1:]
        if (cell := cells.get(column))
    }
    return Entry(name, **lists, place=place)


@cache
def built_in_entries() -> tuple[Entry, ...]:
    return tuple(entry for path in sorted(BUILT_IN.glob("*.csv")) for entry in read_entries(path))


def owners_of(entries: Iterable[Entry]) -> dict[Words, str]:
    """The entry that each spelling names."""
    return {key(text): e.name for e in entries for text in (e.name, *e.synonyms)}


def hint(name: str, names: Iterable[str]) -> str:
    near = process.extractOne(name, list(names), score_cutoff=80)
    return f" Did you mean {near[0]!r}?" if near else ""


def problems(entries: list[Entry]) -> Iterator[str]:
    """Everything that stops these entries from being a lexicon."""
    by_name: Mapping[str, Entry] = {entry.name: entry for entry in entries}
    owners: dict[Words, Entry] = {}
    for entry in entries:
        for spelling in (entry.name, *entry.synonyms):
            owner = owners.setdefault(key(spelling), entry)
            if owner is not entry:
                yield (
                    f"{entry.place}: {spelling!r} also names {owner.name!r} ({owner.place}). "
                    "Keep it in one entry."
                )
        for target in (*entry.links, *entry.free_of, *entry.purchase):
            if target not in by_name:
                yield (
                    f"{entry.place}: {entry.name!r} refers to {target!r}, which is not in the "
                    f"lexicon. Add it, or separate several values with |.{hint(target, by_name)}"
                )
        for nutrient in entry.high:
            if nutrient.removeprefix("-") not in NUTRIENTS:
                yield f"{entry.place}: high is {nutrient!r}. Use {', '.join(NUTRIENTS)}."
    try:
        TopologicalSorter({entry.name: entry.links for entry in entries}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        places = "; ".join(by_name[name].place for name in cycle[1:])
        yield f"{' → '.join(cycle)} is a cycle ({places}). Remove one of its links."
