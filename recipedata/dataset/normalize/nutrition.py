"""Each recipe's amounts and nutrition: the source's figures, or else the sum of its lines."""

from itertools import groupby

import polars as pl

from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import (
    NUTRIENTS,
    PER_100_G,
    PER_SERVING,
    PERCENT_PER_SERVING,
    Figures,
)
from recipedata.recipe.drinks import is_drink, is_liquid, is_solid
from recipedata.recipe.eaten import Uses, Weighed, eaten, uses_in
from recipedata.recipe.lines.weighing import Weight

#: The columns of a line's reading that a recipe's nutrition is made from.
WEIGHED = ("amounts", "grams", *NUTRIENTS, "weighing", "is_minor")
#: The grams of which Food.com gives percentages.
_DAILY_VALUES = {"calorie": 100, "carb": 300, "fat": 65, "sugar": 25}
#: Pure fat has 902 kcal in 100 g.
_MOST_IN_100_G = {"calorie": 902, "carb": 100, "fat": 100, "sugar": 100}


_STEPS = pl.col("steps").list.join("\n")


def recipe_nutrition(
    recipes: pl.DataFrame, lines: pl.DataFrame, lexicon: Lexicon, min_cover: float
) -> pl.DataFrame:
    """Each recipe's amounts and nutrition. `lines` has a reading for each of its lines."""
    is_food, is_weighed = pl.col("kind") == "food", pl.col("calorie").is_not_null()
    is_listed = pl.col("kind").is_not_null()
    totals = (
        _as_eaten(recipes, lines, lexicon)
        .group_by("id")
        .agg(
            pl.col("amounts", "grams").filter(is_listed),
            *(_exact_sum(pl.col(name)).alias(f"total_{name}") for name in NUTRIENTS),
            total_grams=_exact_sum(pl.col("grams").filter(is_weighed)),
            nutrition_cover=(is_food & is_weighed).sum() / is_food.sum().clip(1),
            misses_much=(is_food & ~is_weighed & ~pl.col("is_minor")).any(),
        )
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
        .with_columns(is_drink=_are_drinks(recipes, lines, lexicon))
        .join(totals, on="id", how="left", maintain_order="left")
        .with_columns(
            pl.col("nutrition_cover").round(3),
            *(estimated[name].alias(f"estimated_{name}") for name in NUTRIENTS),
            *_figures("per_100g", _stated_per_100_g(), estimated),
            *_figures("per_serving", _stated_per_serving(), by_serving),
        )
    )


def _as_eaten(recipes: pl.DataFrame, lines: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The lines as the steps correct them. A food that the steps add is a row with no `kind`."""
    uses = recipes.lazy().select("id", **uses_in(_STEPS)).collect()
    uses = uses.filter(pl.any_horizontal(pl.col(pl.Boolean)) | (pl.col("staples") != ""))
    by_id = {id_: Uses(*found) for id_, *found in uses.iter_rows()}
    lines = lines.with_row_index("place")
    some = lines.join(uses, on="id", how="semi", maintain_order="left").select(
        *("id", "place", pl.concat_list("ingredients", "unrecognised")),
        *("grams", "weighing", *Figures._fields),
    )
    changes = []
    for id_, group in groupby(zip(*(c.to_list() for c in some), strict=True), lambda row: row[0]):
        places, listed = [], []
        for _, place, foods, grams, rule, *figures in group:
            known = None if figures[0] is None else Figures(*figures)
            places.append(place)
            listed.append(Weighed(foods, Weight(grams, known, rule)))
        for at, weight in enumerate(eaten(listed, by_id[id_], lexicon)):
            is_listed = at < len(listed)
            if weight.figures and not (is_listed and weight is listed[at].weight):
                changes.append(
                    (id_, places[at] if is_listed else None, weight.grams, *weight.figures)
                )
    schema = lines.select("id", "place", "grams", *Figures._fields).schema
    changed = pl.DataFrame(changes, schema, orient="row")
    corrected = lines.update(changed.drop("id"), on="place")
    return pl.concat([corrected, changed.filter(pl.col("place").is_null())], how="diagonal")


def _are_drinks(recipes: pl.DataFrame, lines: pl.DataFrame, lexicon: Lexicon) -> pl.Series:
    first, grams = pl.col("ingredients").list.first(), pl.col("grams")
    foods = lines.select(first.drop_nulls().unique()).to_series()
    kinds = {"liquid": is_liquid, "solid": is_solid}
    of_kind = {
        kind: grams * first.is_in([food for food in foods if fits(food, lexicon)])
        for kind, fits in kinds.items()
    }
    shares = (
        lines.select("id", grams, **of_kind)
        .group_by("id")
        .agg(**{kind: _exact_sum(pl.col(kind)) / _exact_sum(grams).clip(1) for kind in kinds})
    )
    return (
        recipes.select("id", "title", "steps")
        .join(shares, on="id", how="left", maintain_order="left")
        .select(is_drink(pl.col("title"), _STEPS, pl.col("liquid"), pl.col("solid")))
        .to_series()
        .fill_null(False)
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
