"""Which base and target recipes are considered: by name, by content, or as published."""

from bisect import bisect
from collections.abc import Iterator, Mapping

import polars as pl

from recipedata.dataset.diets.claims import tagged
from recipedata.dataset.settings.build import Candidates, Claims, Settings
from recipedata.tables.reasons import first_true
from recipedata.tables.running import slices

PUBLISHED_AT_ONCE = 500_000


def propose(
    recipes: pl.DataFrame, matches: pl.DataFrame, near: pl.DataFrame | None, settings: Settings
) -> pl.DataFrame:
    """Each `base` and `target` once, with its `dish`, any `fault`, and the first `route` to it.

    `near` has the pairs from `nearest_targets`, or is None if that route is switched off.
    """
    found = []
    if "name" in settings.candidates.open_routes:
        found.append(_by_name(recipes, matches, settings).with_columns(route=pl.lit("name")))
    if near is not None:
        rank = pl.int_range(pl.len()).over("name")
        best = (
            near.with_columns(name=recipes["name_number"][near["base"]])
            .sort("likeness", descending=True, maintain_order=True)
            .filter(rank < settings.candidates.max_per_dish)
            .head(settings.candidates.max_per_diet)
        )
        found.append(
            best.select("base", "target", fault=pl.lit(None, pl.String), route=pl.lit("content"))
        )
    key = pl.col("base").cast(pl.Int64) * len(recipes) + pl.col("target")
    proposed = pl.concat(found).filter(key.is_first_distinct()).sort(key)
    return proposed.with_columns(dish=recipes["label"][proposed["base"]])


def _by_name(recipes: pl.DataFrame, matches: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Pairs each `target` with each `base` that it contains, within a budget for the base's name.

    Where bases times targets is past the budget, each target takes a run of the shuffled bases
    that starts where the last one's ended. So all are used, and the product is never built.
    """
    side = ("row", "name_number", "draw")
    bases = recipes.select(*side, "may_be_base").filter("may_be_base").sort("name_number", "draw")
    base_ranges = (
        bases.with_row_index("first")
        .group_by(base_name="name_number")
        .agg(pl.col("first").min(), bases=pl.len())
    )
    targets = recipes.select(*side, "evidence").drop_nulls("evidence")
    targets = targets.select("draw", target="row", target_name="name_number")
    group = pl.col("group")
    live = (
        matches.with_row_index("match")
        .join(targets["target_name"].value_counts(name="targets"), on="target_name")
        .join(base_ranges, on="base_name")
        .with_columns(group=2 * pl.col("base_name") + pl.col("fault").is_null())
        .with_columns(pl.col("targets").cast(pl.Int64).sum().over(group))
    )
    wanted = live.unique("group").select(pl.col("targets") * pl.col("bases")).to_series()
    budget = _even_budget(wanted, settings.candidates)
    first_few = pl.int_range(pl.len()).over("target_name") < budget
    matched = (
        targets.sort("draw")
        .filter(first_few)
        .join(live.drop("base_name", "fault"), on="target_name")
        .sort(group.cast(pl.Int64) * len(recipes) + pl.col("draw"))
        .with_columns(rank=pl.int_range(pl.len()).over(group))
        .filter(pl.col("rank") < budget)
    )
    share = (budget // pl.col("targets")).clip(1, pl.col("bases"))
    assigned = matched.with_columns(
        offset=pl.int_ranges(pl.col("rank") * share, (pl.col("rank") + 1) * share)
    ).explode("offset")
    base = pl.lit(bases["row"]).gather(pl.col("first") + pl.col("offset") % pl.col("bases"))
    pairs = assigned.select("target", "match", base=base).filter(pl.col("base") != pl.col("target"))
    return pairs.select("base", "target").hstack(matches.select("fault")[pairs["match"]])


def _even_budget(wanted: pl.Series, settings: Candidates) -> int:
    """The largest cap on one dish's candidates that keeps the total within `max_per_diet`."""
    budgets = range(2, settings.max_per_dish + 1)
    return 1 + bisect(budgets, settings.max_per_diet, key=lambda n: int(wanted.clip(0, n).sum()))


def screen_published(
    published: pl.DataFrame, recipes: pl.DataFrame, claims: Mapping[str, Claims]
) -> pl.DataFrame:
    """Adds the rows of each pair's `base` and `target`, and the `reason` that it is unusable.

    It also adds a flag under each diet's name, for whether the pair is published for that diet.
    """
    # Millions of pairs have a few hundred lists of categories between them.
    pairs = published.with_columns(key=pl.col("categories").list.join("\0"))
    flags = pairs.unique("key").select("key", tags="categories")
    flags = flags.select("key", **{diet: tagged(claim.tags) for diet, claim in claims.items()})
    rows = {
        side: pl.col(f"{side}_id").replace_strict(
            recipes["id"], recipes["row"], default=None, return_dtype=pl.UInt32
        )
        for side in ("base", "target")
    }
    reason = first_true(
        unknown_recipe=pl.col("base").is_null() | pl.col("target").is_null(),
        no_diet=~pl.any_horizontal(*claims),
    )
    return (
        pairs.select("position", "base_id", "target_id", "key", **rows)
        .join(flags, on="key", how="left", maintain_order="left")
        .with_columns(reason=reason)
    )


def propose_published(
    usable: pl.DataFrame, recipes: pl.DataFrame, matches: pl.DataFrame, diet: str
) -> Iterator[pl.DataFrame]:
    """The published pairs of one diet in slices, each with its `dish` and its titles' `fault`."""
    contained = matches.select("base_name", "target_name", "fault", contained=True)
    pairs = usable.filter(diet if diet in usable.columns else False).select("base", "target")
    for some in slices(pairs.unique().sort("base", "target"), PUBLISHED_AT_ONCE):
        yield (
            some.hstack(recipes.select(base_name="name_number", dish="label")[some["base"]])
            .hstack(recipes.select(target_name="name_number")[some["target"]])
            .join(contained, on=["base_name", "target_name"], how="left", maintain_order="left")
            .with_columns(fault=pl.when("contained").then("fault").otherwise(pl.lit("other_name")))
            .select("base", "target", "dish", "fault", route=pl.lit("name"))
        )
