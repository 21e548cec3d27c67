"""The soft diets' figures in words and in plots."""

import math

import polars as pl
from markupsafe import Markup

from recipedata.dataset.diets.soft import energy_share, figure, is_lower, meets
from recipedata.dataset.report.sides import Row
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report import charts
from recipedata.food.nutrients import PER_100_G, PER_SERVING, PERCENT_PER_SERVING, SOFT_DIETS
from recipedata.recipe.soft import MARGIN

NAMES = {"calorie": "energy", "carb": "carbohydrate", "fat": "fat", "sugar": "sugar"}
#: The unit of each diet's figure, and where its plot ends unless the threshold lies beyond.
_FIGURES = {
    "low_carb": ("% of the kcal from carbs", 100),
    "low_calorie": (" kcal in 100 g", 600),
    "low_fat": (" g of fat in 100 g", 40),
    "low_sugar": (" g of sugar in 100 g", 60),
}
#: For each basis, the unit of the energy and that of the other nutrients.
_UNITS = {
    PER_100_G: (" kcal in 100 g", " g in 100 g"),
    PER_SERVING: (" kcal a serving", " g a serving"),
    PERCENT_PER_SERVING: (" kcal a serving", "% of the daily value a serving"),
}


def plots(recipes: pl.LazyFrame, settings: Settings) -> dict[str, tuple[Markup, str]]:
    """By caption, a plot and its note for each soft diet that any recipe has a figure for."""
    found = {}
    for diet, (unit, end) in _FIGURES.items():
        values, low = recipes.select(figure(diet)), settings.nutrition.low[diet]
        counts = recipes.select(
            known=figure(diet).count(), low=meets(diet, settings.nutrition).sum()
        )
        known, under = counts.collect(engine="streaming").row(0)
        if known:
            caption = f"{diet.replace('_', ' ').capitalize()}: {unit.strip()}"
            further = (
                "Grams are limited too (`nutrition.carb_grams`)."
                if diet == "low_carb"
                else "Drinks have their own (`nutrition.low_drink`)."
            )
            found[caption] = (
                charts.histogram(values, max(end, low), low, "recipes", caption),
                f"Of the {known:,} recipes with a figure, {under:,} are within the limits. The "
                f"line is at {low:g}{unit} (`nutrition.low.{diet}`). {further}",
            )
    return found


def beside_threshold(recipe: Row, diet: str, settings: Settings) -> str:
    """A clause that gives the recipe's figure for a soft diet, and the diet's limit."""
    if (value := recipe[f"figure:{diet}"]) is None:
        return f"nothing claims it, and it has no figure for {NAMES[SOFT_DIETS[diet]]}"
    limits, name = settings.nutrition, "low_drink" if recipe["is_drink"] else "low"
    low = getattr(limits, name)[diet]
    clause = f"it has {value:g}{_FIGURES[diet][0]}, and nutrition.{name}.{diet} is {low:g}"
    if recipe["per_100g_from"] == "estimate" and value <= low < value * MARGIN:
        clause += ", which is too near for an estimate"
    if diet != "low_carb":
        return clause
    grams, per, name = recipe["carb_per_100g"], "100 g", "drink" if recipe["is_drink"] else "food"
    if grams is None:
        grams, per, name = recipe["carb_per_serving"], "a serving", "serving"
    elif grams <= limits.carb_grams.trace:
        name = "trace"
    return (
        f"{clause}; it has {grams:g} g of carbs in {per}, and nutrition.carb_grams.{name} is "
        f"{limits.carb_grams[name]:g}"
    )


def not_lower(base: pl.DataFrame, target: pl.DataFrame, diet: str, settings: Settings) -> str:
    """Says which figure of the target is not low enough. Each side is one row.

    It finds that figure by running the stage's own rule again with some figures set to null.
    """
    nutrient, least = SOFT_DIETS[diet], settings.candidates.min_reduction
    pair = base.select(pl.all().name.prefix("base_")).hstack(
        target.select(pl.all().name.prefix("target_"))
    )

    def verdict_without(columns: str) -> bool | None:
        hidden = pair.with_columns(pl.col(columns) * None)
        verdict: bool | None = hidden.select(is_lower(diet, least)).item()
        return verdict

    is_stated = verdict_without("^.*_estimated_.*$") is not None
    prefix, whose = ("", "the source's figures") if is_stated else ("estimated_", "our estimate")
    units = _UNITS.get(base["nutrition_basis"].item() if is_stated else PER_100_G, ("", ""))
    amount, energy = pl.col(prefix + nutrient), pl.col(f"{prefix}calorie")
    old, new = (side.select(amount).item() for side in (base, target))
    if old is None or new is None:
        return ""
    amounts = (
        f"By {whose}, {NAMES[nutrient]} goes from {round(old, 1):g} to {round(new, 1):g}"
        f"{units[nutrient != 'calorie']}"
    )
    if not verdict_without("^(base|target)_(estimated_)?calorie$"):
        return (
            f"{amounts}. That is {_fall(old, new)}, and candidates.min_reduction asks for a fall "
            f"of {100 * least:g}%."
        )
    share = energy_share(amount, energy, nutrient)
    old, new = (side.select(share).item() for side in (base, target))
    return (
        f"{amounts}. But for its share of the energy that is {_fall(old, new)}, and that share "
        f"must fall by {50 * least:g}%, half of candidates.min_reduction."
    )


def _fall(old: float | None, new: float | None) -> str:
    """Rounded down, so that a fall just short of the threshold does not seem to reach it."""
    if not old or new is None or new >= old:
        return "no fall"
    return f"a fall of {math.floor(round(1000 * (1 - new / old), 6)) / 10:g}%"
