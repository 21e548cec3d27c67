"""Finds the copies in a corpus, and joins them into clusters and families."""

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from recipedata.dataset.duplicates.copies import confirm
from recipedata.dataset.duplicates.minhash import likely_copies
from recipedata.dataset.settings.build import Duplicates
from recipedata.tables.hashing import stable_hash
from recipedata.tables.reasons import first_true

# Recipe1M's shares, for the corpora that bring no partitions.
TRAIN_PERCENT, VALIDATION_PERCENT = 70, 15


def find_copies(recipes: pl.LazyFrame, signed: pl.DataFrame, least: Duplicates) -> pl.DataFrame:
    """The copies among the recipes, as `confirm` gives them."""
    sources = recipes.select(pl.col("source").rank("dense")).collect().to_series()
    return confirm(likely_copies(signed, sources, least.min_similarity), recipes, least)


def group(recipes: pl.DataFrame, copies: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Gives each `id` its cluster and family, and a `partition` where it has none."""
    reposts = copies.filter("is_repost")
    grouped = recipes.with_columns(
        cluster=_components(reposts, len(recipes)), family=_components(copies, len(recipes))
    ).with_columns(pl.col("id").min().over(name).alias(name) for name in ("cluster", "family"))
    percentile = stable_hash(pl.lit("partition"), "family", seed=seed) % 100
    drawn = first_true(
        train=percentile < TRAIN_PERCENT, validation=percentile < TRAIN_PERCENT + VALIDATION_PERCENT
    ).fill_null("test")
    # A copy in a source without partitions must not pull another source's test recipe into train.
    ranked = pl.col("partition").cast(pl.Enum(["train", "test", "validation"]))
    of_copies = ranked.min().over("family").cast(pl.String)
    return grouped.with_columns(pl.coalesce("partition", of_copies, drawn))


def describe(groups: pl.DataFrame) -> dict[str, int]:
    """How many copies there are, and how many cross the partitions."""

    def crossing(by: str) -> pl.Expr:
        return pl.col(by).filter(pl.col("partition").n_unique().over(by) > 1).n_unique()

    in_train = pl.col("partition").eq("train").any().over("family")
    figures = groups.select(
        reposts=pl.len() - pl.col("cluster").n_unique(),
        edited_copies=pl.col("cluster").n_unique() - pl.col("family").n_unique(),
        largest_family=pl.len().over("family").max(),
        clusters_across_partitions=crossing("cluster"),
        families_across_partitions=crossing("family"),
        test_recipes_with_copy_in_train=(pl.col("partition").eq("test") & in_train).sum(),
    )
    return figures.row(0, named=True)


def shared_by_sources(groups: pl.DataFrame) -> dict[str, dict[str, int]]:
    """For each `source`, and each other one that has some: its recipes with a copy there."""
    homes = groups.select("family", other="source").unique()
    counts = (
        groups.join(homes, on="family")
        .filter(pl.col("source") != pl.col("other"))
        .group_by("source", "other")
        .len()
    )
    shared: dict[str, dict[str, int]] = {}
    for source, other, count in sorted(counts.iter_rows()):
        shared.setdefault(source, {})[other] = count
    return shared


def _components(links: pl.DataFrame, size: int) -> pl.Series:
    ends = links["left"].to_numpy(), links["right"].to_numpy()
    graph = coo_array((np.ones(len(links), dtype=bool), ends), shape=(size, size))
    return pl.Series(connected_components(graph, directed=False)[1])
