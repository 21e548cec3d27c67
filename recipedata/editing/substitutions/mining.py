"""Finds the substitutions that cooks made between the two sides of the train pairs.

The two sides are different people's recipes, so most of what one adds replaces nothing. Counts
alone pair every food with salt, and association alone pairs ground beef with oregano. So a swap
must also be between foods that do one job, and that cooks use instead of each other.
"""

from collections.abc import Callable

import polars as pl

from recipedata.editing.jobs import jobs_of, plain_form
from recipedata.editing.substitutions.rules import breaks_diet, suits
from recipedata.ingredients.lexicon import Lexicon
from recipedata.reasons import first_true

#: One dish may have hundreds of pairs, so evidence is counted in dishes.
MIN_DISHES = 3
#: How many times likelier a substitute is added when the ingredient is removed than when not.
MIN_LIFT = 1.5
MAX_SUBSTITUTES = 3

_SWAP = ("diet", "ingredient", "substitute")


def count_swaps(pairs: pl.LazyFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each offending food that a pair removes, with each suitable one that it adds."""
    # Millions of rows are joined and grouped, which is several times quicker on numbers.
    named = pairs.select(
        pl.col("diet", "dish").cast(pl.Categorical),
        pl.col("base_ingredients", "removed", "added").cast(pl.List(pl.Categorical)),
    )
    edits = named.collect().with_row_index("pair")
    removed = _foods(edits, "removed", lambda name, diet: breaks_diet(name, diet, lexicon))
    removed = removed.rename({"food": "ingredient"})
    added = _foods(edits, "added", lambda name, diet: suits(name, diet, lexicon))
    added = added.rename({"food": "substitute"})
    listed = edits.select("pair", substitute="base_ingredients").explode("substitute")
    return (
        removed.join(added.select("pair", "substitute"), on="pair")
        .group_by(_SWAP)
        .agg(support=pl.len(), dishes=pl.col("dish").n_unique())
        .join(edits.group_by("diet").len("pairs"), on="diet")
        .join(removed.group_by("diet", "ingredient").len("removals"), on=["diet", "ingredient"])
        .join(added.group_by("diet", "substitute").len("additions"), on=["diet", "substitute"])
        .join(removed.join(listed, on="pair").group_by(_SWAP).len("together"), on=_SWAP, how="left")
        .with_columns(pl.col("together").fill_null(0), pl.col(_SWAP).cast(pl.String))
    )


def judge_swaps(swaps: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Adds the `reason` for rejecting each swap, or null. A food's best swap comes first."""
    support = pl.col("support")
    # One is added to each count, so that a food which is never added otherwise has a finite lift.
    otherwise = (pl.col("additions") - support + 1) / (pl.col("pairs") - pl.col("removals") + 1)
    lift = support / pl.col("removals") / otherwise
    names = pl.concat([swaps["ingredient"], swaps["substitute"]]).unique()
    jobs = {name: jobs_of(name, lexicon) for name in names}
    couples = swaps.select("ingredient", "substitute").rows()
    kinds = lexicon.kinds
    akin = pl.Series(
        [plain_form(new, lexicon) in kinds(old) for old, new in couples], dtype=pl.Boolean
    )
    alike = pl.Series(
        [not jobs[old].isdisjoint(jobs[new]) for old, new in couples], dtype=pl.Boolean
    )
    plain = pl.col("substitute").replace({name: plain_form(name, lexicon) for name in names})
    is_own_form = plain == pl.col("ingredient")
    # Low-fat mozzarella replaces mozzarella, and not the ricotta that left with it.
    own_support = support.filter(is_own_form).max().over("diet", "substitute")
    replaces_another = (own_support >= support) & ~pl.lit(akin)
    reason = first_true(
        few_dishes=pl.col("dishes") < MIN_DISHES,
        not_associated=lift < MIN_LIFT,
        used_together=pl.col("together") >= support,
        another_job=~pl.lit(alike) | replaces_another,
    )
    is_sound = pl.col("reason").is_null()
    outranked = is_sound.cum_sum().over("diet", "ingredient") > MAX_SUBSTITUTES
    return (
        swaps.with_columns(reason=reason, strength=-(pl.col("dishes") * lift.log()).round(6))
        .sort("diet", "ingredient", ~pl.lit(akin), "strength", "substitute")
        .with_columns(pl.col("reason").fill_null(pl.when(outranked).then(pl.lit("outranked"))))
        .select(*_SWAP, "support", "reason")
    )


def _foods(edits: pl.DataFrame, column: str, keep: Callable[[str, str], bool]) -> pl.DataFrame:
    foods = edits.select("pair", "diet", "dish", food=column).explode("food").drop_nulls("food")
    distinct = foods.select("food", "diet").unique()
    kept = distinct.filter(
        pl.Series([keep(*row) for row in distinct.iter_rows()], dtype=pl.Boolean)
    )
    return foods.join(kept, on=["food", "diet"])
