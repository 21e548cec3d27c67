"""Which foods count as one when recipes are compared: kosher salt is salt, stock is broth."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import cache

from recipedata.food.data_files import read_toml


@cache
def listed_purchases() -> dict[str, str]:
    """The purchase of each name or pattern in `purchases.toml`."""
    listed = read_toml("purchases.toml")
    return {food: purchase for purchase, foods in listed.items() for food in foods.split(", ")}


def listed_purchase(name: str, kinds: Collection[str]) -> str:
    """A food's purchase in `purchases.toml`, or else its own name. `kinds` are the food's."""
    listed = listed_purchases()
    if name in listed:
        return listed[name]
    fitting = (kind for food, kind in listed.items() if kind in kinds and fnmatchcase(name, food))
    return next(fitting, name)
