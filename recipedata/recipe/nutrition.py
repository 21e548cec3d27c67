"""Estimates the nutrition of a whole recipe: its totals, and its figures in 100 g."""

from dataclasses import dataclass

from recipedata.food.nutrients import Figures
from recipedata.recipe.parsed import ParsedRecipe

#: The least share of the food lines that must have figures.
MIN_COVER = 0.8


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


def estimate(before: ParsedRecipe, after: ParsedRecipe) -> Estimate:
    (old, old_gaps), (new, new_gaps) = totals(before), totals(after)
    return Estimate(old, new, tuple(dict.fromkeys([*old_gaps, *new_gaps])))


def totals(recipe: ParsedRecipe) -> tuple[Totals | None, list[str]]:
    """The recipe's totals, or else None and the lines that lack figures."""
    if (gaps := unweighed(recipe)) is not None:
        return None, gaps
    figures = [line.weight.figures for line in recipe.lines if line.weight.figures]
    return Totals(*(round(sum(column)) for column in zip(*figures, strict=True))), []


def per_100_g(recipe: ParsedRecipe, min_cover: float = MIN_COVER) -> Figures | None:
    """The figures in 100 g of the ingredients, or None if too little of the recipe has figures."""
    weighed = [(line.grams or 0, f) for line in recipe.lines if (f := line.weight.figures)]
    grams = sum(grams for grams, _ in weighed)
    if not grams or unweighed(recipe, min_cover) is not None:
        return None
    columns = zip(*(figures for _, figures in weighed), strict=True)
    return Figures(*(round(100 * sum(column) / grams, 1) for column in columns))


def unweighed(recipe: ParsedRecipe, min_cover: float = MIN_COVER) -> list[str] | None:
    """The lines whose lack of figures prevents an estimate, or None if there can be one."""
    foods = [line for line in recipe.lines if line.kind == "food"]
    gaps = [line for line in foods if not line.weight.figures]
    if not foods or (len(foods) - len(gaps)) / len(foods) < min_cover:
        return [line.text for line in gaps]
    return [line.text for line in gaps if not line.weight.is_minor] or None
