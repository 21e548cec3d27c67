"""Judges a recipe's nutrition by the limits of the soft diets."""

from types import SimpleNamespace
from typing import Any

from recipedata.food.lexicon import Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.nutrition import MIN_COVER, per_100_g
from recipedata.recipe.parsed import ParsedRecipe

DEFAULT = SimpleNamespace(
    min_cover=MIN_COVER, low={"low_carb": 26, "low_calorie": 120, "low_fat": 3, "low_sugar": 5}
)
_FIGURES = {
    "low_carb": "carbohydrate gives {:g}% of its energy",
    "low_calorie": "it has {:g} kcal in 100 g",
    "low_fat": "it has {:g} g of fat in 100 g",
    "low_sugar": "it has {:g} g of sugar in 100 g",
}


def soft_verdicts(recipe: ParsedRecipe, limits: Any = DEFAULT) -> dict[str, tuple[Verdict, str]]:
    """Each soft diet's verdict and its reason. `limits` are a workspace's `nutrition` settings."""
    figures = per_100_g(recipe, limits.min_cover)
    verdicts = dict.fromkeys(SOFT_DIETS, (Verdict.unknown, "too few of its lines have figures"))
    for diet, nutrient in SOFT_DIETS.items():
        if figures is None or (diet == "low_carb" and not figures.calorie):
            continue
        figure, low = getattr(figures, nutrient), limits.low[diet]
        if diet == "low_carb":
            figure = round(400 * figure / figures.calorie, 1)
        verdict = Verdict.ok if figure <= low else Verdict.violates
        verdicts[diet] = verdict, f"{_FIGURES[diet].format(figure)}, and the limit is {low:g}"
    return verdicts
