"""Reads ingredient lists as purchases, with a line's alternatives as one item."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from operator import add
from typing import NamedTuple

import polars as pl

from recipedata.files.repair import repaired
from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import Figures
from recipedata.recipe.lines import read_table


class Amount(NamedTuple):
    grams: float
    #: Of the whole amount, or None for a food that has no figures.
    figures: Figures | None


class Line(NamedTuple):
    """One entry of a list, which is a name or free text."""

    #: Canonical ingredients, and unrecognised ones under their cleaned names.
    foods: tuple[str, ...]
    #: For each hard diet, the verdict, and the foods less banned alternatives and options.
    verdicts: Mapping[str, str]
    keeps: Mapping[str, tuple[str, ...]]
    has_alternatives: bool = False
    is_optional: bool = False
    #: Of the first food, if the line states an amount that can be weighed.
    amount: Amount | None = None

    def foods_on(self, diet: str | None) -> tuple[str, ...]:
        return self.keeps.get(diet or "", self.foods)


class Item(NamedTuple):
    """One thing to buy. It has several `purchases` if any one of them will do."""

    purchases: tuple[str, ...]
    #: The first food, as the list names it.
    name: str
    is_optional: bool = False
    amount: Amount | None = None


def read_texts(
    texts: Set[str], known: Collection[str], lexicon: Lexicon, lost_slashes: bool
) -> dict[str, Line]:
    """A lexicon entry or a `known` name stands for itself. Any other text is parsed."""
    entries, diets = set(lexicon.spellings().values()), lexicon.diets
    lines = {
        name: Line((name,), {diet: lexicon.verdict(name, diet)[0] for diet in diets}, {})
        for name in texts
        if name in known or name in entries
    }
    if free := sorted(texts - lines.keys()):
        spaced = pl.Series(free).str.replace_all("_", " ", literal=True)
        readings = read_table(repaired(spaced), lexicon, lost_slashes).select(
            *("ingredients", "unrecognised", "alternatives", "optional", *Figures._fields),
            *(column for diet in diets for column in (diet, f"{diet}_keeps")),
            grams=pl.when(pl.col("amounts").list.len() > 0).then("grams"),
        )
        for text, read in zip(free, readings.iter_rows(named=True), strict=True):
            nutrients = [read[nutrient] for nutrient in Figures._fields]
            figures = None if None in nutrients else Figures(*nutrients)
            lines[text] = Line(
                (*read["ingredients"], *read["unrecognised"]),
                {diet: read[diet] for diet in diets},
                {diet: (*read[f"{diet}_keeps"], *read["unrecognised"]) for diet in diets},
                read["alternatives"],
                read["optional"],
                None if read["grams"] is None else Amount(read["grams"], figures),
            )
    return lines


def items_of(lines: Iterable[Line], diet: str | None, lexicon: Lexicon) -> list[Item]:
    """The list's items, with repeats added up. A hard `diet` leaves out what it can avoid."""
    items: dict[tuple[str, ...], Item] = {}
    for line in lines:
        foods = line.foods_on(diet)
        for some in [foods] if line.has_alternatives and foods else [(food,) for food in foods]:
            purchases = tuple(dict.fromkeys(map(lexicon.purchase, some)))
            amount = line.amount if some[0] == line.foods[0] else None
            item = Item(purchases, some[0], line.is_optional, amount)
            items[purchases] = _joined(items[purchases], item) if purchases in items else item
    return list(items.values())


def _joined(one: Item, other: Item) -> Item:
    amount = one.amount or other.amount
    if one.amount and other.amount:
        first, second = one.amount.figures, other.amount.figures
        figures = Figures(*map(add, first, second)) if first and second else None
        amount = Amount(one.amount.grams + other.amount.grams, figures)
    return one._replace(is_optional=one.is_optional and other.is_optional, amount=amount)


def released_items(
    names: Sequence[str], lines: Iterable[Line], diet: str | None, lexicon: Lexicon
) -> list[Item]:
    """A release's `names`, with the alternatives and amounts that its `lines` give them."""
    unplaced = {lexicon.purchase(name): name for name in reversed(names)}
    listed, items = set(unplaced), []
    for item in items_of(lines, diet, lexicon):
        if purchases := tuple(one for one in item.purchases if one in listed):
            items.append(item._replace(purchases=purchases))
            for purchase in purchases:
                unplaced.pop(purchase, None)
    return items + [Item((purchase,), name) for purchase, name in reversed(unplaced.items())]


def purchases_of(items: Iterable[Item]) -> set[str]:
    """Every purchase, each alternative included."""
    return {purchase for item in items for purchase in item.purchases}


def one_of_each(
    purchases: Set[str], items: Sequence[Item], preferred: Sequence[Set[str]], keep: Set[str]
) -> set[str]:
    """Of the purchases that are one item's alternatives, leaves one, and those in `keep`.

    It is the one that is in the earliest of the `preferred` sets, or else the first.
    """
    chosen, spare = set(keep), set()
    for item in items:
        if present := [one for one in item.purchases if one in purchases]:
            spare.update(present)
            chosen.add(min(present, key=lambda one: [one not in some for some in preferred]))
    return set(purchases) - (spare - chosen)
