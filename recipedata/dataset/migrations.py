"""Rewrites the files of an earlier workspace format whose meaning has since changed."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from recipedata.engine.workspace.upgrade import Change
from recipedata.food.lexicon import Lexicon, built_in_lexicon
from recipedata.food.lexicon.entries import (
    REFERENCES,
    Entry,
    built_in_entries,
    owners_of,
    read_entries,
    read_entry_sheet,
)
from recipedata.food.lexicon.overrides import entry_amended_by
from recipedata.food.lexicon.stems import key

#: For a suite: a value that it lists in format 1, and those that are new beside it.
_NEW_VALUES = {
    "conflicts": ("incomplete_list", ["not_english", "high_figure"]),
    "pairs": ("ingredients", ["nutrition"]),
}


def from_format_1(root: Path) -> Iterator[Change]:
    yield from _overrides(root, Path("overrides.csv"))
    yield from _allowed_values(root)
    yield from _critiques_split(root)


def _overrides(root: Path, name: Path) -> Iterator[Change]:
    """In format 1 a filled cell replaced the entry's. Each fact that it dropped gets a minus."""
    if not (root / name).exists() or not (overrides := read_entries(root / name)):
        return
    sheet = read_entry_sheet(root / name)
    entries = {entry.name: entry for entry in built_in_entries()}
    owners, lexicon, removals = owners_of(entries.values()), built_in_lexicon(), []
    for row, (_, _, cells) in zip(overrides, sheet.rows, strict=True):
        entry = entries.get(entry_amended_by(row, owners), Entry(row.name))
        for column in (*REFERENCES, "high"):
            stated = {owners.get(key(text), text) for text in getattr(row, column)}
            dropped = (
                _dropped_nutrients(entry, row, lexicon)
                if column == "high"
                else [f"-{food}" for food in getattr(entry, column) if food not in stated]
            )
            if stated and dropped:
                # A minus goes last, as a spreadsheet takes a leading one for a formula.
                cells[sheet.columns.index(column)] += "".join(f"|{fact}" for fact in dropped)
                removals.append(f"{row.name}: {column} {' '.join(dropped)}")
    if removals:
        text = io.StringIO()
        csv.writer(text, delimiter=sheet.delimiter, lineterminator="\n").writerows(sheet.grid)
        what = f"now says which facts it takes away; check that you mean it ({'; '.join(removals)})"
        yield name, text.getvalue(), what


def _dropped_nutrients(entry: Entry, row: Entry, lexicon: Lexicon) -> list[str]:
    """The facts that cancel the entry's `high` nutrients that the override does not repeat."""
    inherited = {nutrient for kind in entry.is_a for nutrient in lexicon.high(kind)}
    own, restated = ({n.removeprefix("-") for n in e.high} for e in (entry, row))
    return [n if n in inherited else f"-{n}" for n in sorted(own - restated)]


def _allowed_values(root: Path) -> Iterator[Change]:
    """A suite that lists a column's values must allow those that format 2 adds."""
    for table, (last, new) in _NEW_VALUES.items():
        name = Path("expectations", f"{table}.json")
        text = (root / name).read_text("utf-8") if (root / name).exists() else ""
        listed = re.compile(rf'("value_set"\s*:\s*\[[^\]]*"{last}")')
        if listed.search(text) and f'"{new[0]}"' not in text:
            added = "".join(f', "{value}"' for value in new)
            yield name, listed.sub(rf"\1{added}", text), f"allows {' and '.join(new)}"


def _critiques_split(root: Path) -> Iterator[Change]:
    """In format 1 a critique's recipe was in the test partition. Now it is in the test split."""
    name = Path("expectations", "critiques.json")
    text = (root / name).read_text("utf-8") if (root / name).exists() else ""
    checked = re.compile(r'("column"\s*:\s*)"partition"')
    if checked.search(text):
        yield name, checked.sub(r'\1"split"', text), "checks a recipe's split, not its partition"


MIGRATIONS = {1: from_format_1}
