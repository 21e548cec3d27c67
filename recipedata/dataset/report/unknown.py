"""The commonest unrecognised foods, each with a row to paste into overrides.csv."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.schemas.build import READINGS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report.build import Build
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.curation import commonest_unknown
from recipedata.food.lexicon.entries import ENTRY_COLUMNS, read_entry_sheet
from recipedata.food.lexicon.stems import key, split, stem
from recipedata.recipe.lines.grammar import UNNAMED
from recipedata.recipe.lines.roles import ROLES

LISTED = 15
#: So many of the commonest names are sorted into foods and others, and so many others are shown.
_CONSIDERED, _NAMELESS = 100, 5
#: It is no entry, so a row that is pasted and not filled in stops the build. A guess could call a
#: food safe that is not.
BLANK = "KIND"


class Header(NamedTuple):
    columns: list[str]
    delimiter: str
    is_in_file: bool

    def row(self, name: str) -> str:
        cells = {"name": name, "is_a": BLANK}
        return self.delimiter.join(cells.get(column, "") for column in self.columns)


def unknown(build: Build[Settings]) -> dict[str, Any]:
    lexicon, header = lexicon_of(build.workspace), _header(build.workspace.overrides)
    readings = (
        build.scan(READINGS)
        .select("line", "count", "unrecognised")
        .filter(pl.col("count") > 0, pl.col("unrecognised").list.len() > 0)
        .collect(engine="streaming")
    )
    found = commonest_unknown(readings.lazy(), lexicon, _CONSIDERED).to_dicts()
    foods = [one for one in found if could_be_a_food(one["name"])][:LISTED]
    nameless = [one for one in found if not could_be_a_food(one["name"])]
    names = _new_names([spelling(food["name"], food["line"]) for food in foods], lexicon)
    return {
        "figures": build.figures("normalize"),
        "foods": [
            food | {"row": name and header.row(name)}
            for food, name in zip(foods, names, strict=True)
        ],
        "nameless": nameless[:_NAMELESS],
        "header": header,
        "blank": BLANK,
    }


def could_be_a_food(name: str) -> bool:
    """Whether an unrecognised name is more than the words that stand around any food.

    An entry for "slices" or "neck" would change every line that has the word.
    """
    return name != UNNAMED and not all(len(word) == 1 or (word,) in ROLES for word in key(name))


def spelling(name: str, line: str) -> str:
    """The line's own words from the name's first to its last, or nothing if it lacks the last.

    A cleaned name skips words, so an entry "caesar salad dressing" would not match "Caesar-style
    salad dressing". Only letters, digits and spaces remain: that needs no quotes in CSV, and is
    no formula in a spreadsheet.
    """
    words, wanted = split(line), key(name)
    if not wanted:
        return ""
    starts, ends = (
        [at for at, word in enumerate(words) if stem(word) == wanted[end]] for end in (0, -1)
    )
    runs = [words[start : end + 1] for start in starts for end in ends if start <= end]
    shortest: list[str] = min(runs, key=len, default=split(name) if ends else [])
    return " ".join(shortest)


def _new_names(names: list[str], lexicon: Lexicon) -> list[str]:
    """Blanks each name that an entry or an earlier row has, as its row would change that one."""
    taken, new = set(map(key, lexicon.spellings())), []
    for name in names:
        new.append("" if key(name) in taken else name)
        taken.add(key(name))
    return new


def _header(overrides: Path) -> Header:
    """The file's own columns and delimiter, or the usual ones if it has none."""
    if not overrides.exists() or not (sheet := read_entry_sheet(overrides)).columns:
        return Header([*ENTRY_COLUMNS, "reason"], ",", is_in_file=False)
    is_whole = "is_a" in sheet.columns
    columns = sheet.columns if is_whole else [*sheet.columns, "is_a"]
    return Header(columns, sheet.delimiter, is_in_file=is_whole)
