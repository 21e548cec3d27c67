"""Chooses the critiqued ingredients, and the test recipes for each."""

import math
from collections.abc import Callable

import polars as pl

from recipedata.dataset.critiques.plausibility import Company
from recipedata.dataset.settings.build import Critiques
from recipedata.tables.declaration import NUMBER, TEXT
from recipedata.tables.hashing import stable_hash
from recipedata.tables.reasons import first_true

# Recipes read for each one needed, since their text rules some out.
SPARES = 10
# Ingredients tried for each one needed, for the same reason.
TRIES = 3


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


def rank_ingredients(
    company: Company, pool: pl.DataFrame, vocabulary: pl.Series, settings: Critiques
) -> list[str]:
    """The ingredients that enough test recipes have and lack, the commonest in train first.

    If too few ingredients qualify, those with the most test recipes are used. Of a long ranking
    only the two ends are returned, as the middle is never reached.
    """
    having = pl.col("len")
    supply = pl.min_horizontal(having, len(pool) - having, settings.recipes)
    ranked = (
        pool.select(term=pl.col("terms").explode())
        .group_by("term")
        .len()
        .filter(pl.col("term").is_in(vocabulary.implode()))
        .join(company.popularity, on="term")
        .with_columns(supply=supply)
        .filter(pl.col("supply") > 0)
        .filter(pl.col("supply") >= pl.col("supply").top_k(settings.ingredients).min())
        .sort("popularity", "term", descending=[True, False])["term"]
        .to_list()
    )
    end = TRIES * math.ceil(settings.ingredients / 2)
    return list(dict.fromkeys(ranked[:end] + ranked[-end:]))


def draw(
    pool: pl.DataFrame, ingredients: list[str], company: Company, settings: Critiques, seed: int
) -> pl.DataFrame:
    """For each ingredient, shuffled recipes to remove it from and to add it to, with spares."""
    schema = {"id": TEXT, "plausibility": NUMBER, "ingredient": TEXT, "action": TEXT}
    drawn, plausibility = [pl.DataFrame(schema=schema)], pl.col("plausibility")
    for ingredient in ingredients:
        listed = pl.col("terms").list.contains(ingredient)
        shuffled = pool.with_columns(company.plausibility(ingredient, pool["terms"])).sort(
            stable_hash(pl.lit(ingredient), "id", seed=seed)
        )
        for action, rows in (
            ("add", shuffled.filter(~listed, plausibility >= settings.min_plausibility)),
            ("remove", shuffled.filter(listed).with_columns(plausibility=pl.lit(None, NUMBER))),
        ):
            some = rows.select("id", plausibility).head(settings.recipes * SPARES)
            drawn.append(some.with_columns(ingredient=pl.lit(ingredient), action=pl.lit(action)))
    return pl.concat(drawn)


def choose(
    ranked: list[str], critiques_of: Callable[[str], pl.DataFrame], settings: Critiques
) -> list[pl.DataFrame]:
    """The critiques of the most and of the least popular ingredients that give a full set.

    If too few ingredients give a full set, those with the most critiques are taken.
    """
    least, chosen = settings.ingredients // 2, dict[str, pl.DataFrame]()
    for order, count in ((ranked, settings.ingredients - least), (ranked[::-1], least)):
        tried: dict[str, pl.DataFrame] = {}
        for ingredient in [name for name in order if name not in chosen][: TRIES * count]:
            tried[ingredient] = critiques_of(ingredient)
            if sum(len(rows) == 2 * settings.recipes for rows in tried.values()) == count:
                break
        chosen |= sorted(tried.items(), key=lambda one: -len(one[1]))[:count]
    return list(chosen.values())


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
