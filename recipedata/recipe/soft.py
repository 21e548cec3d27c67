"""Judges a recipe's nutrition by the limits of the soft diets.

`is_low` and `is_high` take one recipe's numbers or a build's columns.
"""

from typing import Any, NamedTuple

from recipedata.food.lexicon import Verdict
from recipedata.food.limits import DEFAULT, Limits
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.drinks import is_drink, is_liquid, is_solid
from recipedata.recipe.nutrition import exact_sum, per_100_g, tenths, unweighed
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.patterns import negated

#: An estimate counts as low only if this multiple of it is low. Our median error is a tenth.
MARGIN = 1.15
#: What follows each diet's figure.
UNITS = {
    "low_carb": "% of its energy from carbohydrate",
    "low_calorie": " kcal in 100 g",
    "low_fat": " g of fat in 100 g",
    "low_sugar": " g of sugar in 100 g",
}


class Measures(NamedTuple):
    """What a diet's limits apply to: numbers and a bool, or expressions."""

    #: In the diet's unit.
    figure: Any
    is_drink: Any
    #: The grams of carbohydrate in 100 g.
    carb: Any

    def times(self, factor: Any) -> "Measures":
        return Measures(self.figure * factor, self.is_drink, self.carb * factor)


def at_most(figure: Any, is_drink: Any, for_food: float, for_drink: float) -> Any:
    return (is_drink & (figure <= for_drink)) | (negated(is_drink) & (figure <= for_food))


def is_low(diet: str, measures: Measures, limits: Limits) -> Any:
    """A bool or an expression. Low-carb limits grams too, as added fat lowers any share."""
    figure, drink, carb = measures
    is_under = at_most(figure, drink, limits.low[diet], limits.low_drink[diet])
    if diet != "low_carb":
        return is_under
    grams = limits.carb_grams
    return (is_under & at_most(carb, drink, grams["food"], grams["drink"])) | (
        carb <= grams["trace"]
    )


def reason(diet: str, measures: Measures, limits: Limits) -> str:
    """A clause that gives one recipe's figure and its limit."""
    figure, drink, carb = measures
    low, whose = (limits.low_drink, " for a drink") if drink else (limits.low, "")
    if diet != "low_carb":
        return f"it has {figure:g}{UNITS[diet]}, and the limit{whose} is {low[diet]:g}"
    has = f"it has {carb:g} g of carbohydrate in 100 g"
    if carb <= (trace := limits.carb_grams["trace"]):
        return f"{has}, and up to {trace:g} g is always low"
    most = limits.carb_grams["drink" if drink else "food"]
    return (
        f"{has}, which gives {min(figure, 100):g}% of its energy, and the limits{whose} are "
        f"{most:g} g and {low[diet]:g}%"
    )


def soft_verdicts(recipe: ParsedRecipe, limits: Limits = DEFAULT) -> dict[str, tuple[Verdict, str]]:
    """Each soft diet's verdict and its reason. `limits` are a workspace's `nutrition` settings."""
    figures = per_100_g(recipe, limits.min_cover)
    if figures is None:
        gaps = unweighed(recipe, limits.min_cover)
        why = f"there are no figures for “{gaps[0]}”" if gaps else "no line has a weight"
        return dict.fromkeys(SOFT_DIETS, (Verdict.unknown, why))
    drink, verdicts = makes_drink(recipe), {}
    for diet, nutrient in SOFT_DIETS.items():
        figure = getattr(figures, nutrient)
        if diet == "low_carb":
            figure = tenths(100 * (4 * figure / figures.calorie)) if figures.calorie else 0.0
        measures = Measures(figure, drink, figures.carb)
        why = reason(diet, measures, limits)
        if is_low(diet, measures.times(MARGIN), limits):
            verdicts[diet] = Verdict.ok, why
        elif is_low(diet, measures, limits):
            verdicts[diet] = Verdict.depends, f"{why}, which is too near for an estimate"
        else:
            verdicts[diet] = Verdict.violates, why
    return verdicts


def makes_drink(recipe: ParsedRecipe) -> bool:
    firsts = [line.ingredients[0] if line.ingredients else "" for line in recipe.lines]
    grams = [line.grams for line in recipe.lines]
    liquid, solid = (
        exact_sum(g for food, g in zip(firsts, grams, strict=True) if fits(food, recipe.lexicon))
        / max(exact_sum(grams), 1)
        for fits in (is_liquid, is_solid)
    )
    return bool(is_drink(recipe.title, "\n".join(recipe.step_texts), liquid, solid))
