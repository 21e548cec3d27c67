"""Chooses the critiqued ingredients, and the test recipes for each."""

import polars as pl

from recipedata.hashing import stable_hash
from recipedata.reasons import first_true
from recipedata.settings.recipes import Critiques

# Recipes read for each one needed, since their text rules some out.
SPARES = 10


def within_limits(settings: Critiques) -> pl.Expr:
    few_ingredients = pl.col("ingredients").list.len() <= settings.max_ingredients
    return few_ingredients & (pl.col("sentences") <= settings.max_steps)


def screen_test_recipes(recipes: pl.LazyFrame, settings: Critiques) -> pl.DataFrame:
    """The test split's recipes, each with the `reason` that it cannot be critiqued, or null.

    The pairs put a few recipes of other partitions in that split. RecipeCrit's task is on the test
    partition, so they are used only if it has too few for even one ingredient.
    """
    in_train = pl.col("partition").eq("train").any().over("family")
    terms = pl.col("terms").list.len()
    unfit = first_true(
        over_limits=~within_limits(settings) | (terms > settings.max_ingredients),
        no_ingredients=terms == 0,
    )
    elsewhere = first_true(copy_in_train=in_train, other_partition=pl.col("partition") != "test")
    has_enough = pl.coalesce("unfit", "elsewhere").null_count() >= 2 * settings.recipes
    repeated = pl.when(~pl.struct("cluster", "reason").is_first_distinct()).then(pl.lit("repost"))
    return (
        recipes.filter(split="test")
        .with_columns(unfit=unfit, elsewhere=elsewhere)
        .with_columns(reason=pl.coalesce("unfit", pl.when(has_enough).then("elsewhere")))
        .select("id", "terms", reason=pl.col("reason").fill_null(repeated))
        .collect()
    )


def choose_ingredients(
    recipes: pl.LazyFrame, pool: pl.DataFrame, vocabulary: pl.Series, settings: Critiques
) -> list[str]:
    """The most and the least popular in train, of those with enough test recipes on both sides.

    If too few ingredients have enough, those with the most test recipes are considered.
    """
    train = recipes.filter(within_limits(settings), split="train")
    popularity = train.select(pl.col("terms").explode()).group_by("terms").len("popularity")
    having = pl.col("len")
    supply = pl.min_horizontal(having, len(pool) - having, settings.recipes)
    ranked = (
        pool.select(pl.col("terms").explode())
        .group_by("terms")
        .len()
        .filter(pl.col("terms").is_in(vocabulary.implode()))
        .join(popularity.collect(), on="terms")
        .with_columns(supply=supply)
        .filter(pl.col("supply") > 0)
        .filter(pl.col("supply") >= pl.col("supply").top_k(settings.ingredients).min())
        .sort("popularity", "terms", descending=[True, False])["terms"]
        .to_list()
    )
    least = settings.ingredients // 2
    return list(dict.fromkeys(ranked[: settings.ingredients - least] + ranked[::-1][:least][::-1]))


def draw(
    pool: pl.DataFrame, ingredients: list[str], settings: Critiques, seed: int
) -> pl.DataFrame:
    """For each ingredient, shuffled recipes to remove it from, and spare ones to add it to."""
    drawn = [pl.DataFrame(schema=dict.fromkeys(("id", "ingredient", "action"), pl.String))]
    for ingredient in ingredients:
        shuffled = pool.select("id", listed=pl.col("terms").list.contains(ingredient))
        shuffled = shuffled.sort(stable_hash(pl.lit(ingredient), "id", seed=seed))
        for action, rows in (
            ("add", shuffled.remove("listed").head(settings.recipes * SPARES)),
            ("remove", shuffled.filter("listed").head(settings.recipes)),
        ):
            drawn.append(rows.select("id", ingredient=pl.lit(ingredient), action=pl.lit(action)))
    return pl.concat(drawn)


def shortfalls(critiques: pl.DataFrame, settings: Critiques) -> list[str]:
    wanted = 2 * settings.ingredients * settings.recipes
    if critiques.is_empty():
        return ["There are too few test recipes for critiques, so the release has none."]
    if len(critiques) < wanted:
        return [
            f"The test recipes give {len(critiques):,} of the {wanted:,} critiques asked for, "
            f"on {critiques['ingredient'].n_unique()} ingredients."
        ]
    return []
