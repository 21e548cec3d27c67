"""Finds the copies of a few recipes, before the corpus's lines have been read."""

from collections.abc import Sequence

import polars as pl

from recipedata.dataset.duplicates.minhash import word_pairs
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.normalize.contents import ingredients_of
from recipedata.dataset.settings.build import Duplicates
from recipedata.dataset.takedowns.listing import address
from recipedata.dataset.takedowns.mentions import words
from recipedata.food.lexicon import built_in_lexicon

_READ = ("id", "title", "complete", "lines", "steps")


def with_copies(ids: pl.Series, shards: Sequence[pl.LazyFrame], least: Duplicates) -> pl.Series:
    """These ids, those of their recipes' reposts, and those of every copy of either.

    A copy of an edited copy is not followed: such chains join a hundred different cocktails.
    """
    records = pl.concat(shards)
    gone = latest = _at_same_address(ids, records)
    followed = set(latest)
    while len(latest):
        originals = records.select(_READ).filter(pl.col("id").is_in(latest.implode())).collect()
        recipes = _with_steps_like(originals, shards, least)
        recipes = recipes.with_columns(ingredients_of(recipes, built_in_lexicon()))
        originals = recipes.filter(pl.col("id").is_in(latest.implode()))
        copies = find_outside_copies(originals, [recipes.lazy()], least)
        marks = recipes.select(
            "id", words(pl.col("title")), foods=pl.col("ingredients").list.sort()
        )
        both = copies.join(marks, on="id").join(marks, left_on="recipe_id", right_on="id")
        same = (pl.col(name) == pl.col(f"{name}_right") for name in ("title", "foods"))
        reposts = set(both.filter(pl.any_horizontal(same))["recipe_id"])
        gone = pl.concat([gone, copies["recipe_id"]])
        latest = pl.Series(sorted(reposts - followed), dtype=pl.String)
        followed |= reposts
    return gone.unique()


def _at_same_address(ids: pl.Series, records: pl.LazyFrame) -> pl.Series:
    """An address that one source gives to several titles is a site's, and no recipe's."""
    is_named, page = pl.col("id").is_in(ids.implode()), pl.col("page")
    pages = records.select("id", "source", "title", page=address(pl.col("url")))
    is_one_recipe = (pl.col("title").n_unique().over("source", page) == 1).all().over(page)
    shares_page = page.str.len_chars().gt(0) & is_named.any().over(page) & is_one_recipe
    return pages.filter(is_named | shares_page).collect()["id"]


def _with_steps_like(
    originals: pl.DataFrame, shards: Sequence[pl.LazyFrame], least: Duplicates
) -> pl.DataFrame:
    """The recipes whose steps allow them to be copies. Reading all lines would take minutes."""
    theirs = word_pairs(originals["steps"]).explode().unique().implode()
    found = []
    for shard in shards:
        recipes = shard.select(_READ).collect()
        if len(recipes):
            pairs = word_pairs(recipes["steps"]).list.unique()
            shared = pairs.list.eval(pl.element().is_in(theirs)).list.mean()
            # Similarity is the mean of two overlaps, and that of the ingredients is at most 1.
            found.append(recipes.filter((shared.fill_null(1) + 1) / 2 >= least.min_similarity))
    return pl.concat(found)
