"""Estimates the nutrition of a whole recipe as it is eaten, in all and in 100 g."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from recipedata.food.limits import MIN_COVER
from recipedata.food.nutrients import Figures
from recipedata.recipe.eaten import Uses, Weighed, eaten, uses_in
from recipedata.recipe.lines.weighing import Weight
from recipedata.recipe.parsed import ParsedRecipe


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


@lru_cache(maxsize=8)
def weights(recipe: ParsedRecipe) -> tuple[Weight, ...]:
    """Each line's weight as the steps correct it, and then those of the foods that they add."""
    uses = recipe.uses or Uses(**uses_in("\n".join(recipe.step_texts)))
    lines = [Weighed(line.foods, line.weight) for line in recipe.lines]
    return tuple(eaten(lines, uses, recipe.lexicon))


def totals(recipe: ParsedRecipe) -> tuple[Totals | None, list[str]]:
    """The recipe's totals, or else None and the lines that lack figures."""
    if (gaps := unweighed(recipe)) is not None:
        return None, gaps
    return Totals(*map(round, _sums(recipe))), []


def per_100_g(recipe: ParsedRecipe, min_cover: float = MIN_COVER) -> Figures | None:
    """The figures in 100 g of the ingredients, or None if too little of the recipe has figures."""
    grams = exact_sum(weight.grams for weight in weights(recipe) if weight.figures)
    if not grams or unweighed(recipe, min_cover) is not None:
        return None
    return Figures(*(tenths(100 * total / grams) for total in _sums(recipe)))


def unweighed(recipe: ParsedRecipe, min_cover: float = MIN_COVER) -> list[str] | None:
    """The lines whose lack of figures prevents an estimate, or None if there can be one."""
    foods = [line for line in recipe.lines if line.kind == "food"]
    gaps = [line for line in foods if not line.weight.figures]
    if not foods or (len(foods) - len(gaps)) / len(foods) < min_cover:
        return [line.text for line in gaps]
    return [line.text for line in gaps if not line.weight.is_minor] or None


@lru_cache(maxsize=8)
def _sums(recipe: ParsedRecipe) -> tuple[float, ...]:
    figures = (weight.figures for weight in weights(recipe) if weight.figures)
    return tuple(map(exact_sum, zip(*figures, strict=True)))


def exact_sum(numbers: Iterable[float | None]) -> float:
    """In whole thousandths, as a build adds them."""
    return sum(round(1000 * (number or 0)) for number in numbers) / 1000


def tenths(number: float) -> float:
    """Rounds as polars does."""
    return round(10 * number) / 10
