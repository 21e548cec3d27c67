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
from recipedata.files.sheet import Row, Sheet, read_sheet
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
    return [_entry(row) for row in read_entry_sheet(path).rows]


def read_entry_sheet(path: Path) -> Sheet:
    """A lexicon or overrides file, as a spreadsheet or an editor saved it."""
    # Detecting an encoding takes a tenth of a second, and that of our own files is known.
    encoding = "utf-8" if path.parent == BUILT_IN else None
    return read_sheet(Source(path.name, path), (*COLUMNS, "reason"), [["name"]], encoding=encoding)


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).lower().split())


def _entry(row: Row) -> Entry:
    place, cells, _ = row
    if cells[""]:
        raise RecipeDataError(
            f"{place}: more cells than the header has names. Separate several values with |, "
            "and give a column of your own a name."
        )
    name = _tidy(cells["name"])
    if not key(name):
        raise RecipeDataError(f"{place}: the name is empty. Name the food, or delete the row.")
    if not _tidy("".join(cells[column] for column in COLUMNS)).isprintable():
        raise RecipeDataError(f"{place}: a cell has an invisible control character. Retype it.")
    lists = {
        column: tuple(filter(None, map(str.strip, re.split("[|,;]", _tidy(cell)))))
        for column in COLUMNS[1:]
        if (cell := cells[column])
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
