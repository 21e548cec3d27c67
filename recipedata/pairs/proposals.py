"""Which base and target recipes are considered: those matched by name, or published ones."""

from collections.abc import Mapping

import polars as pl

from recipedata.diets.claims import tagged
from recipedata.hashing import stable_hash
from recipedata.settings import Claims, Settings


def propose(
    bases: pl.DataFrame, targets: pl.DataFrame, matches: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Pairs each target with the bases that it contains, within a budget for each base's name.

    Where bases times targets is past the budget, each target takes a run of the shuffled bases
    that starts where the last one's ended. So all are used, and the product is never built.
    """
    budget, shuffle = settings.candidates.max_per_dish, stable_hash("id", seed=settings.seed)
    bases, targets = (some.select("id", "name").sort(shuffle, "id") for some in (bases, targets))
    bases = bases.select(base_id="id", base_name="name", seat=pl.int_range(pl.len()).over("name"))
    rivals = ("base_name", pl.col("fault").is_null())
    matched = (
        targets.select(target_id="id", target_name="name")
        .join(matches, on="target_name", maintain_order="left")
        .join(bases.group_by("base_name").len("bases"), on="base_name", maintain_order="left")
        .with_columns(turn=pl.int_range(pl.len()).over(rivals), targets=pl.len().over(rivals))
        .filter(pl.col("turn") < budget)
    )
    share = (budget // pl.col("targets").cast(pl.Int64)).clip(1, pl.col("bases"))
    return (
        matched.select(
            *("base_name", "target_id", "dish", "fault", "bases"),
            seat=pl.int_ranges(pl.col("turn") * share, (pl.col("turn") + 1) * share),
        )
        .explode("seat")
        .with_columns(pl.col("seat") % pl.col("bases"))
        .join(bases, on=["base_name", "seat"])
        .filter(pl.col("base_id") != pl.col("target_id"))
        .select("base_id", "target_id", "dish", "fault")
        .sort("base_id", "target_id")
    )


def screen_published(
    published: pl.DataFrame, recipes: pl.DataFrame, claims: Mapping[str, Claims]
) -> pl.DataFrame:
    """Each published pair with its `diets`, and the `reason` that it cannot be scored, or null."""
    ids = recipes["id"].implode()
    diets = pl.concat_list(pl.when(tagged(c.tags)).then(pl.lit(d)) for d, c in claims.items())
    reason = (
        pl.when(~pl.all_horizontal(pl.col("base_id", "target_id").is_in(ids).fill_null(False)))
        .then(pl.lit("unknown_recipe"))
        .when(pl.col("diets").list.len() == 0)
        .then(pl.lit("no_diet"))
    )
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
        .join(recipes.select(base_id="id", base_name="name", dish="label"), on="base_id")
        .join(recipes.select(target_id="id", target_name="name"), on="target_id")
        .join(contained, on=["base_name", "target_name"], how="left")
        .with_columns(fault=pl.when("contained").then("fault").otherwise(pl.lit("other_name")))
        .select("base_id", "target_id", "dish", "fault")
        .sort("base_id", "target_id")
    )
