"""Compares nutrition figures with the soft diets' thresholds, and a target's with its base's."""

import polars as pl

from recipedata.dataset.settings.build import Nutrition
from recipedata.food.nutrients import SOFT_DIETS

KCAL_PER_GRAM = {"carb": 4, "fat": 9, "sugar": 4}
_FIGURES = {
    "low_carb": "carbohydrate gives {}% of its energy",
    "low_calorie": "it has {} kcal in 100 g",
    "low_fat": "it has {} g of fat in 100 g",
    "low_sugar": "it has {} g of sugar in 100 g",
}


def figure(diet: str) -> pl.Expr:
    """What a diet's thresholds apply to: a percentage of the energy, or an amount in 100 g."""
    if diet != "low_carb":
        return pl.col(f"{SOFT_DIETS[diet]}_per_100g")
    shares = (
        energy_share(pl.col(f"carb_{per}"), pl.col(f"calorie_{per}"), "carb")
        for per in ("per_serving", "per_100g")
    )
    return (100 * pl.coalesce(shares)).round(1)


def energy_share(grams: pl.Expr, calories: pl.Expr, nutrient: str) -> pl.Expr:
    return pl.when(calories > 0).then(KCAL_PER_GRAM[nutrient] * grams / calories)


def measurements(diet: str, settings: Nutrition) -> dict[str, pl.Expr]:
    """Whether a recipe `is_low`, and the `reason` and `detail` where it is plainly not."""
    is_high = figure(diet) > settings.high[diet]
    if diet == "low_carb":
        # A green salad's energy is mostly carbohydrate, and there is hardly any of it.
        is_high &= pl.col("calorie_per_100g") > settings.low["low_calorie"]
    detail = pl.format(f"{_FIGURES[diet]}, and over {settings.high[diet]:g} is high", figure(diet))
    return {
        "is_low": (figure(diet) <= settings.low[diet]).fill_null(False),
        "reason": pl.when(is_high).then(pl.lit("high_figure")),
        "detail": pl.when(is_high).then(detail),
    }


def is_lower(diet: str, min_reduction: float) -> pl.Expr:
    """Whether the target is lower than the base in the diet's nutrient. Null without figures.

    It reads the columns that start with `base_` and `target_`. The source's figures are used where
    both sides have them on one basis, and otherwise our estimates. A smaller serving or more water
    lowers every figure, so the share of the energy must fall too.
    """
    nutrient = SOFT_DIETS[diet]

    def lower(prefix: str) -> pl.Expr:
        amount, energy = (
            [pl.col(f"{side}_{prefix}{name}") for side in ("base", "target")]
            for name in (nutrient, "calorie")
        )
        falls = (amount[1] < amount[0]) & (amount[1] <= amount[0] * (1 - min_reduction))
        if nutrient == "calorie":
            return falls
        base, target = (energy_share(a, e, nutrient) for a, e in zip(amount, energy, strict=True))
        return falls & (target <= base * (1 - min_reduction / 2)).fill_null(True)

    is_comparable = pl.col("base_nutrition_basis") == pl.col("target_nutrition_basis")
    return pl.when(is_comparable).then(lower("")).fill_null(lower("estimated_"))
