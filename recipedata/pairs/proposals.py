"""Which base and target recipes are considered: those matched by name, or published ones."""

from collections.abc import Mapping

import polars as pl

from recipedata.diets.claims import tagged
from recipedata.hashing import stable_hash
from recipedata.reasons import first_true
from recipedata.settings.recipes import Claims, Settings


def with_draws(recipes: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Adds each recipe's `draw`: its place in a shuffle."""
    return recipes.with_columns(draw=stable_hash("id", seed=seed).rank("ordinal"))


def propose(recipes: pl.DataFrame, matches: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Pairs each `target` with each `base` that it contains, within a budget for the base's name.

    Where bases times targets is past the budget, each target takes a run of the shuffled bases
    that starts where the last one's ended. So all are used, and the product is never built.
    """
    budget, side = settings.candidates.max_per_dish, ("row", "name_number", "draw")
    bases = recipes.select(*side, "may_be_base").filter("may_be_base").sort("name_number", "draw")
    base_ranges = (
        bases.with_row_index("first")
        .group_by(base_name="name_number")
        .agg(pl.col("first").min(), bases=pl.len())
    )
    targets = recipes.select(*side, "evidence").drop_nulls("evidence")
    group = pl.col("group")
    matched = (
        targets.lazy()
        .select("draw", target="row", target_name="name_number")
        .join(matches.lazy().with_row_index("match").drop("dish"), on="target_name")
        .join(base_ranges.lazy(), on="base_name")
        .with_columns(group=2 * pl.col("base_name") + pl.col("fault").is_null())
        .select("group", "draw", "target", "match", "first", "bases")
        .collect()
        .sort(group.cast(pl.Int64) * len(recipes) + pl.col("draw"))
        .with_columns(rank=pl.int_range(pl.len()).over(group), targets=pl.len().over(group))
        .filter(pl.col("rank") < budget)
    )
    share = (budget // pl.col("targets").cast(pl.Int64)).clip(1, pl.col("bases"))
    assigned = matched.with_columns(
        offset=pl.int_ranges(pl.col("rank") * share, (pl.col("rank") + 1) * share)
    ).explode("offset")
    base = pl.lit(bases["row"]).gather(pl.col("first") + pl.col("offset") % pl.col("bases"))
    pairs = (
        assigned.select("target", "match", base=base)
        .filter(pl.col("base") != pl.col("target"))
        .sort(pl.col("base").cast(pl.Int64) * len(recipes) + pl.col("target"))
    )
    return pairs.select("base", "target").hstack(matches.select("dish", "fault")[pairs["match"]])


def screen_published(
    published: pl.DataFrame, recipes: pl.DataFrame, claims: Mapping[str, Claims]
) -> pl.DataFrame:
    """Each published pair with its `diets`, and the `reason` that it cannot be scored, or null."""
    ids = recipes["id"].implode()
    diets = pl.concat_list(pl.when(tagged(c.tags)).then(pl.lit(d)) for d, c in claims.items())
    are_known = pl.all_horizontal(pl.col("base_id", "target_id").is_in(ids).fill_null(False))
    reason = first_true(unknown_recipe=~are_known, no_diet=pl.col("diets").list.len() == 0)
    return (
        published.rename({"categories": "tags"})
        .with_row_index("position", offset=1)
        .with_columns(diets=diets.list.drop_nulls())
        .select("position", "base_id", "target_id", "diets", reason=reason)
    )


def propose_published(
    screened: pl.DataFrame, recipes: pl.DataFrame, matches: pl.DataFrame, diet: str
) -> pl.DataFrame:
    """The published pairs of one diet, with what our reading of their titles finds."""
    contained = matches.select("base_name", "target_name", "fault", contained=True)
    return (
        screened.filter(pl.col("reason").is_null(), pl.col("diets").list.contains(diet))
        .select("base_id", "target_id")
        .unique()
        .join(
            recipes.select(base_id="id", base="row", base_name="name_number", dish="label"),
            on="base_id",
        )
        .join(
            recipes.select(target_id="id", target="row", target_name="name_number"), on="target_id"
        )
        .join(contained, on=["base_name", "target_name"], how="left")
        .with_columns(fault=pl.when("contained").then("fault").otherwise(pl.lit("other_name")))
        .select("base", "target", "dish", "fault")
        .sort("base", "target")
    )
