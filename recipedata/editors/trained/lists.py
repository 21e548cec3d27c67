"""Reads the lists that a model is given, names or lines, and writes the edited ones."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import polars as pl

from recipedata.editors.trained.vocabulary import Foods
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.items import read_items
from recipedata.tables.declaration import TEXTS


class Item(NamedTuple):
    text: str
    foods: tuple[str, ...]


def read_lists(
    lists: Iterable[Sequence[str]], known: Collection[str], lexicon: Lexicon
) -> list[list[Item]]:
    texts = [list(one) for one in lists]
    items = read_items(pl.Series(texts, dtype=TEXTS), known, lexicon)
    return [[Item(text, items[text].foods) for text in one] for one in texts]


def foods_of(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(food for item in items for food in item.foods))


def as_chosen(
    base: Sequence[Item],
    read: Collection[int],
    chosen: Sequence[int],
    foods: Foods,
    removed: Collection[str] = (),
) -> list[Item]:
    """The base's list, once a model has `read` some of its foods and has `chosen` a set.

    What it did not read stays, unless that is to be `removed`. An item whose foods all stay keeps
    its text. New foods take the places of those that go.
    """

    def stays(food: str) -> bool:
        return foods.id(food) in chosen if foods.id(food) in read else food not in removed

    had = foods.ids(foods_of(base))
    names = (foods.names[at].replace("_", " ") for at in chosen if at not in had)
    new, result = [Item(name, (name,)) for name in names], []
    for item in base:
        kept = [Item(food, (food,)) for food in item.foods if stays(food)]
        if len(kept) == len(item.foods):
            result.append(item)
        elif kept:
            result += kept
        elif new:
            result.append(new.pop(0))
    return result + new
