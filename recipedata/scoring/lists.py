"""Turns a list's lines into purchases, with a line's alternatives as one item."""

from collections.abc import Iterable, Sequence, Set
from operator import add
from typing import NamedTuple

import polars as pl

from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import Figures
from recipedata.recipe.lines import Line


class Amount(NamedTuple):
    grams: float
    #: Of the whole amount, or None for a food that has no figures.
    figures: Figures | None


class Item(NamedTuple):
    """One thing to buy. It has several `purchases` if any one of them will do."""

    purchases: tuple[str, ...]
    #: The first food, as the list names it.
    name: str
    is_optional: bool = False
    amount: Amount | None = None


def items_of(lines: Iterable[Line], diet: str | None, lexicon: Lexicon) -> list[Item]:
    """The list's items, with repeats added up. A hard `diet` leaves out what it can avoid."""
    items: dict[tuple[str, ...], Item] = {}
    for line in lines:
        foods = line.foods_on(diet)
        for some in [foods] if line.has_alternatives and foods else [(food,) for food in foods]:
            purchases = tuple(dict.fromkeys(map(lexicon.purchase, some)))
            grams = line.grams if line.amounts and some[0] == line.foods[0] else None
            amount = None if grams is None else Amount(grams, line.weight.figures)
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


def distinct(*lists: pl.Series) -> set[str]:
    """Each text in these columns of lists."""
    return {text for column in lists for text in column.explode().drop_nulls().unique()}
