"""Each recipe's amounts and nutrition: the source's figures, or else the sum of its lines."""

import polars as pl

from recipedata.food.nutrients import NUTRIENTS, PER_100_G, PER_SERVING, PERCENT_PER_SERVING

#: The columns of a line's reading that a recipe's nutrition is made from.
WEIGHED = ("amounts", "grams", *NUTRIENTS, "is_minor")
#: The grams of which Food.com gives percentages.
_DAILY_VALUES = {"calorie": 100, "carb": 300, "fat": 65, "sugar": 25}
#: Pure fat has 902 kcal in 100 g.
_MOST_IN_100_G = {"calorie": 902, "carb": 100, "fat": 100, "sugar": 100}


def recipe_nutrition(recipes: pl.DataFrame, lines: pl.DataFrame, min_cover: float) -> pl.DataFrame:
    """Each recipe's amounts and nutrition. `lines` has a reading for each of its lines."""
    is_food, is_weighed = pl.col("kind") == "food", pl.col("calorie").is_not_null()
    totals = lines.group_by("id").agg(
        "amounts",
        "grams",
        *(_exact_sum(pl.col(name)).alias(f"total_{name}") for name in NUTRIENTS),
        total_grams=_exact_sum(pl.col("grams").filter(is_weighed)),
        nutrition_cover=(is_food & is_weighed).sum() / is_food.sum().clip(1),
        misses_much=(is_food & ~is_weighed & ~pl.col("is_minor")).any(),
    )
    is_estimated = (
        (pl.col("nutrition_cover") >= min_cover)
        & ~pl.col("misses_much")
        & (pl.col("total_grams") > 0)
        & pl.col("complete")
    )
    total = {name: pl.when(is_estimated).then(f"total_{name}") for name in NUTRIENTS}
    estimated = {
        name: (100 * total[name] / pl.col("total_grams")).clip(0, _MOST_IN_100_G[name]).round(1)
        for name in NUTRIENTS
    }
    by_serving = {name: total[name] / pl.col("servings") for name in NUTRIENTS}
    return (
        recipes.select("id", "complete", "servings", "nutrition_basis", *NUTRIENTS)
        .join(totals, on="id", how="left", maintain_order="left")
        .with_columns(
            pl.col("nutrition_cover").round(3),
            *(estimated[name].alias(f"estimated_{name}") for name in NUTRIENTS),
            *_figures("per_100g", _stated_per_100_g(), estimated),
            *_figures("per_serving", _stated_per_serving(), by_serving),
        )
    )


def _exact_sum(figure: pl.Expr) -> pl.Expr:
    """In whole thousandths, as a sum of floats depends on the number of threads."""
    return (1000 * figure).round().cast(pl.Int64, strict=False).sum() / 1000


def _stated_per_100_g() -> dict[str, pl.Expr]:
    is_possible = {name: pl.col(name).is_between(0, most) for name, most in _MOST_IN_100_G.items()}
    is_per_100_g = pl.col("nutrition_basis") == PER_100_G
    return {name: pl.when(is_per_100_g & is_possible[name]).then(name) for name in NUTRIENTS}


def _stated_per_serving() -> dict[str, pl.Expr]:
    basis = pl.col("nutrition_basis")
    return {
        name: pl.when(pl.col(name) < 0)
        .then(None)
        .when(basis == PER_SERVING)
        .then(name)
        .when(basis == PERCENT_PER_SERVING)
        .then(pl.col(name) * _DAILY_VALUES[name] / 100)
        for name in NUTRIENTS
    }


def _figures(per: str, stated: dict[str, pl.Expr], ours: dict[str, pl.Expr]) -> list[pl.Expr]:
    """The source's figures if it has any on this basis, and otherwise ours, never a mix."""
    is_stated = pl.any_horizontal(figure.is_not_null() for figure in stated.values())
    is_ours = ours["calorie"].is_not_null()
    origin = pl.when(is_stated).then(pl.lit("source")).when(is_ours).then(pl.lit("estimate"))
    return [
        origin.alias(f"{per}_from"),
        *(
            pl.when(is_stated)
            .then(stated[name])
            .otherwise(ours[name])
            .round(1)
            .alias(f"{name}_{per}")
            for name in NUTRIENTS
        ),
    ]
