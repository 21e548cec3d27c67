"""Compares nutrition figures with the soft diets' thresholds, and a target's with its base's."""

import polars as pl

from recipedata.dataset.settings.build import Nutrition
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe import soft

KCAL_PER_GRAM = {"carb": 4, "fat": 9, "sugar": 4}
_IS_DRINK = pl.col("is_drink")


def figure(diet: str) -> pl.Expr:
    """What a diet's thresholds apply to: a percentage of the energy, or an amount in 100 g."""
    if diet != "low_carb":
        return pl.col(f"{SOFT_DIETS[diet]}_per_100g")
    by_serving, by_weight = (
        energy_share(pl.col(f"carb_{per}"), pl.col(f"calorie_{per}"), "carb")
        for per in ("per_serving", "per_100g")
    )
    stated = pl.when(pl.col("per_serving_from") == "source").then(by_serving)
    no_energy = pl.when(pl.col("calorie_per_100g") == 0).then(0.0)
    return (100 * pl.coalesce(stated, by_weight, no_energy)).round(1)


def energy_share(grams: pl.Expr, calories: pl.Expr, nutrient: str) -> pl.Expr:
    return pl.when(calories > 0).then(KCAL_PER_GRAM[nutrient] * grams / calories)


def meets(diet: str, settings: Nutrition) -> pl.Expr:
    """Whether a recipe's figures show that it meets a diet. Null if it has none."""
    carb = pl.col("carb_per_100g")
    margin = pl.when(per_100g_from="estimate").then(soft.MARGIN).otherwise(1)
    measures = soft.Measures(figure(diet), _IS_DRINK, carb).times(margin)
    by_weight = soft.is_low(diet, measures, settings)
    if diet != "low_carb":
        return pl.when(figure(diet).is_not_null()).then(by_weight)
    # A source may give figures for a serving, and no amounts to weigh it by.
    by_serving = soft.at_most(
        figure(diet), _IS_DRINK, settings.low[diet], settings.low_drink[diet]
    ) & (pl.col("carb_per_serving") <= settings.carb_grams.serving)
    return pl.when(carb.is_null()).then(by_serving).otherwise(by_weight)


def measurements(diet: str, settings: Nutrition) -> dict[str, pl.Expr]:
    """Whether a recipe `is_low`, and the `reason` and `detail` where it is plainly not."""
    food, drink = settings.high[diet], settings.high_drink[diet]
    is_low = meets(diet, settings).fill_null(False)
    is_high = ~soft.at_most(figure(diet), _IS_DRINK, food, drink) & ~is_low
    if diet == "low_carb":
        # A green salad's energy is mostly carbohydrate, and there is hardly any of it.
        is_high &= ~meets("low_calorie", settings)
    limit = pl.when(_IS_DRINK).then(pl.lit(f"{drink:g} is high for a drink"))
    detail = pl.format(
        f"it has {{}}{soft.UNITS[diet]}, and over {{}}",
        figure(diet),
        limit.otherwise(pl.lit(f"{food:g} is high")),
    )
    return {
        "is_low": is_low,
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
