"""Estimates the nutrition of a whole recipe before and after an edit."""

from dataclasses import dataclass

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
    foods = [line for line in recipe.lines if line.kind == "food"]
    figures = [line.weight.figures for line in foods if line.weight.figures]
    gaps = [line for line in foods if not line.weight.figures]
    if not foods or len(figures) / len(foods) < MIN_COVER:
        return None, [line.text for line in gaps]
    if large := [line.text for line in gaps if not line.weight.is_minor]:
        return None, large
    return Totals(*(round(sum(column)) for column in zip(*figures, strict=True))), []
