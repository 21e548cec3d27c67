"""What `upgrade` rewrites in a workspace of an earlier format, so that it means what it meant."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path

from recipedata.ingredients.lexicon import Lexicon, built_in_lexicon
from recipedata.ingredients.lexicon.entries import (
    REFERENCES,
    Entry,
    built_in_entries,
    owners_of,
    read_entries,
    read_rows,
)
from recipedata.ingredients.lexicon.overrides import entry_amended_by
from recipedata.ingredients.lexicon.stems import key
from recipedata.workspace.upgrade import Change


def from_format_1(root: Path) -> Iterator[Change]:
    yield from _overrides(root, Path("overrides.csv"))
    yield from _withdrawal_reasons(root, Path("expectations/conflicts.json"))


def _overrides(root: Path, name: Path) -> Iterator[Change]:
    """In format 1 a filled cell replaced the entry's. Each fact that it dropped gets a minus."""
    if not (root / name).exists() or not (overrides := read_entries(root / name)):
        return
    header, rows = read_rows(root / name)
    entries = {entry.name: entry for entry in built_in_entries()}
    owners, lexicon, removals = owners_of(entries.values()), built_in_lexicon(), []
    for row, (_, cells) in zip(overrides, rows, strict=True):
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
                cells[header.index(column)] += "".join(f"|{fact}" for fact in dropped)
                removals.append(f"{row.name}: {column} {' '.join(dropped)}")
    if removals:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([header, *(cells for _, cells in rows)])
        what = f"now says which facts it takes away; check that you mean it ({'; '.join(removals)})"
        yield name, text.getvalue(), what


def _dropped_nutrients(entry: Entry, row: Entry, lexicon: Lexicon) -> list[str]:
    """What undoes the entry's own `high`, where the row is silent."""
    inherited = {nutrient for kind in entry.is_a for nutrient in lexicon.high(kind)}
    own, restated = ({n.removeprefix("-") for n in e.high} for e in (entry, row))
    return [n if n in inherited else f"-{n}" for n in sorted(own - restated)]


def _withdrawal_reasons(root: Path, name: Path) -> Iterator[Change]:
    """A suite that lists the reasons for a withdrawal must allow the one that format 2 adds."""
    text = (root / name).read_text("utf-8") if (root / name).exists() else ""
    last, new = json.dumps("incomplete_list"), json.dumps("not_english")
    if last in text and new not in text:
        yield name, text.replace(last, f"{last}, {new}"), "allows the reason not_english"


MIGRATIONS = {1: from_format_1}
