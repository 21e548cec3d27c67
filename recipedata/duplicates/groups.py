"""Verifies likely copies, and joins them into clusters and families."""

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from recipedata.duplicates.minhash import likely_copies, word_pairs
from recipedata.hashing import stable_hash
from recipedata.overlap import overlap
from recipedata.reasons import first_true
from recipedata.running import in_threads, slices
from recipedata.settings.recipes import Duplicates

# Recipe1M's shares, for the corpora that bring no partitions.
TRAIN_PERCENT, VALIDATION_PERCENT = 70, 15
AT_ONCE = 10_000


def find_copies(recipes: pl.LazyFrame, signed: pl.DataFrame, least: Duplicates) -> pl.DataFrame:
    """Row numbers `left` and `right` of copies, with their exact `ingredient_overlap`."""
    likely = likely_copies(signed, least.min_similarity)
    numbered = recipes.with_row_index("row")

    def measure(pairs: pl.DataFrame, sets: pl.DataFrame, name: str) -> pl.DataFrame:
        def scored(some: pl.DataFrame) -> pl.Series:
            places = (sets["row"].search_sorted(some[side]) for side in ("left", "right"))
            return overlap(*(sets["set"][at] for at in places)).alias(name)

        return pairs.with_columns(pl.concat(in_threads(scored, slices(pairs, AT_ONCE))))

    ingredients = numbered.select("row", set="ingredients").collect().rechunk()
    likely = measure(likely, ingredients, "ingredient_overlap")
    likely = likely.filter(pl.col("ingredient_overlap") >= least.min_ingredient_overlap)

    involved = pl.concat([likely["left"], likely["right"]]).unique().implode()
    steps = numbered.select("row", "steps").filter(pl.col("row").is_in(involved)).collect()
    pairs = in_threads(lambda some: word_pairs(some).list.unique(), slices(steps["steps"], AT_ONCE))
    sets = steps.select("row", set=pl.concat(pairs))
    likely = measure(likely, sets, "step_overlap")
    similarity = pl.mean_horizontal("ingredient_overlap", "step_overlap")
    return likely.filter(similarity >= least.min_similarity)


def group(recipes: pl.DataFrame, copies: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Gives each `id` its cluster and family, and a `partition` where it has none.

    A copy that changes any ingredient is an edit: it joins the family, but not the cluster.
    """
    reposts = copies.filter(pl.col("ingredient_overlap") == 1)
    grouped = recipes.with_columns(
        cluster=_components(reposts, len(recipes)), family=_components(copies, len(recipes))
    ).with_columns(pl.col("id").min().over(name).alias(name) for name in ("cluster", "family"))
    percentile = stable_hash(pl.lit("partition"), "family", seed=seed) % 100
    drawn = first_true(
        train=percentile < TRAIN_PERCENT, validation=percentile < TRAIN_PERCENT + VALIDATION_PERCENT
    ).fill_null("test")
    return grouped.with_columns(pl.col("partition").fill_null(drawn))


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


def _components(links: pl.DataFrame, size: int) -> pl.Series:
    ends = links["left"].to_numpy(), links["right"].to_numpy()
    graph = coo_array((np.ones(len(links), dtype=bool), ends), shape=(size, size))
    return pl.Series(connected_components(graph, directed=False)[1])
