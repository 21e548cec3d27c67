"""Groups pairs into requests: one base and one diet, with every target that answers them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import polars as pl

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import read_names_or_lines
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.scoring.lists import Item, released_items


@dataclass(frozen=True, eq=False)
class Version:
    """A base, a target or a prediction. All have the base's title."""

    recipe: ParsedRecipe
    items: list[Item]


@dataclass(frozen=True, eq=False)
class EditRequest:
    diet: str
    base: Version
    #: By the id of each one's pair.
    targets: dict[str, Version]
    lexicon: Lexicon


class _Side(NamedTuple):
    ingredients: tuple[str, ...]
    lines: tuple[str, ...]
    steps: tuple[str, ...]


class _Pair(NamedTuple):
    pair_id: str
    base_id: str
    diet: str
    title: str
    base: _Side
    target: _Side


def requests_of(
    pairs: pl.DataFrame, wanted: Iterable[str], lexicon: Lexicon, lost_slashes: bool
) -> dict[str, EditRequest]:
    """The request of each `wanted` pair id, with all the targets that it has in `pairs`."""
    rows = [
        _Pair(
            *(row["pair_id"], row["base_id"], row["diet"], row["base_title"]),
            *(_side(row, "base"), _side(row, "target")),
        )
        for row in pairs.iter_rows(named=True)
    ]
    ids = set(wanted)
    asked = {(row.base_id, row.diet) for row in rows if row.pair_id in ids}
    needed = tuple(row for row in rows if (row.base_id, row.diet) in asked)
    return _requests(needed, lexicon, lost_slashes)


def _side(row: Mapping[str, Any], side: str) -> _Side:
    """A release may lack the lines."""
    return _Side(*(tuple(row.get(f"{side}_{column}") or ()) for column in _Side._fields))


# Several editors are scored on the same pairs, one after another.
@lru_cache(maxsize=1)
def _requests(
    pairs: tuple[_Pair, ...], lexicon: Lexicon, lost_slashes: bool
) -> dict[str, EditRequest]:
    texts = {line for pair in pairs for line in (*pair.base.lines, *pair.target.lines)}
    lines = read_names_or_lines(texts, lexicon, (), lost_slashes)

    def version(title: str, side: _Side, diet: str | None) -> Version:
        items = released_items(side.ingredients, (lines[t] for t in side.lines), diet, lexicon)
        return Version(ParsedRecipe.of_foods(title, side.ingredients, side.steps, lexicon), items)

    requests: dict[tuple[str, str, _Side], EditRequest] = {}
    for pair in pairs:
        if (key := (pair.base_id, pair.diet, pair.base)) not in requests:
            base = version(pair.title, pair.base, None)
            requests[key] = EditRequest(pair.diet, base, {}, lexicon)
        requests[key].targets[pair.pair_id] = version(pair.title, pair.target, pair.diet)
    return {pair_id: request for request in requests.values() for pair_id in request.targets}
