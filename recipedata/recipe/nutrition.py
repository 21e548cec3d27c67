"""Estimates the nutrition of a whole recipe before and after an edit."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from recipedata.files.repair import repaired
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import read_table

#: The least share of the food lines that must have figures.
MIN_COVER = 0.8
#: The reader weighs this as a powder, but two thirds of it are water.
_MADE_UP, _POWDER_SHARE = "prepared egg replacer", 1 / 3


@dataclass(frozen=True)
class Totals:
    """Kilocalories, and grams of each nutrient."""

    calorie: int
    fat: int
    carb: int
    sugar: int


@dataclass(frozen=True)
class Estimate:
    """A side is None if too little of it has figures. `unweighed` are the lines in the way."""

    before: Totals | None = None
    after: Totals | None = None
    unweighed: tuple[str, ...] = ()


def estimate(before: Sequence[str], after: Sequence[str], lexicon: Lexicon) -> Estimate:
    # Polars holds no lone surrogate.
    texts = [text.encode(errors="replace").decode() for text in (*before, *after)]
    table = read_table(repaired(pl.Series("line", texts, pl.String)), lexicon)
    old, old_gaps = _totals(table[: len(before)])
    new, new_gaps = _totals(table[len(before) :])
    return Estimate(old, new, tuple(dict.fromkeys([*old_gaps, *new_gaps])))


def _totals(table: pl.DataFrame) -> tuple[Totals | None, list[str]]:
    foods = table.filter(kind="food")
    gaps = foods.filter(pl.col("calorie").is_null())
    if foods.is_empty() or (foods.height - gaps.height) / foods.height < MIN_COVER:
        return None, gaps["line"].to_list()
    if large := gaps.filter(~pl.col("is_minor").fill_null(False))["line"].to_list():
        return None, large
    share = pl.when(pl.col("line").str.contains(_MADE_UP)).then(_POWDER_SHARE).otherwise(1)
    sums = foods.select(pl.col("calorie", "fat", "carb", "sugar") * share).sum()
    return Totals(*map(round, sums.row(0))), []
