"""Finds the copies of a few recipes, before the corpus's lines have been read."""

from collections.abc import Sequence

import polars as pl

from recipedata.dataset.duplicates.minhash import word_pairs
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.normalize.contents import ingredients_of
from recipedata.dataset.settings.build import Duplicates
from recipedata.dataset.takedowns.listing import address
from recipedata.dataset.takedowns.mentions import words
from recipedata.engine.gate.facts import among
from recipedata.food.lexicon import built_in_lexicon
from recipedata.tables.overlap import overlap

#: Under one title, recipes whose steps share this much of their word pairs are one recipe reworded.
#: On the web corpus, nine in ten pairs of recipes that have one title share less.
REWORDED = 0.2
_READ = ("id", "title", "complete", "lines", "steps")


def with_copies(ids: pl.Series, shards: Sequence[pl.LazyFrame], least: Duplicates) -> pl.Series:
    """These ids, those of their recipes' reposts, and those of every copy of either.

    A copy of an edited copy is not followed: such chains join a hundred different cocktails.
    """
    records = pl.concat(shards)
    latest = _at_same_address(ids, records)
    reposts, copies = set(latest), set()
    while len(latest):
        is_latest = among("id", latest)
        recipes = _possible_copies(records.select(_READ).filter(is_latest).collect(), shards, least)
        recipes = recipes.with_columns(ingredients_of(recipes, built_in_lexicon()))
        found = find_outside_copies(recipes.filter(is_latest), [recipes.lazy()], least)
        copies |= set(found["recipe_id"])
        new = set(_reposts(recipes, is_latest, found, least)) - reposts
        reposts, latest = reposts | new, pl.Series(sorted(new), dtype=pl.String)
    return pl.Series(sorted(reposts | copies), dtype=pl.String)


def _reposts(
    recipes: pl.DataFrame, is_original: pl.Expr, copies: pl.DataFrame, least: Duplicates
) -> pl.Series:
    """The `copies` with an original's ingredients, and the recipes that reword one."""
    marks = recipes.select(
        "id",
        words(pl.col("title")),
        pl.col("ingredients").list.sort(),
        word_pairs(recipes["steps"]).list.unique(),
    )
    equal = copies.join(marks, on="id").join(marks, left_on="recipe_id", right_on="id")
    equal = equal.filter(pl.col("ingredients") == pl.col("ingredients_right"))
    namesakes = marks.filter(is_original).join(marks, on="title")
    foods, steps = (
        overlap(namesakes[name], namesakes[f"{name}_right"])
        for name in ("ingredients", "word_pairs")
    )
    reworded = namesakes.filter((foods >= least.min_ingredient_overlap) & (steps >= REWORDED))
    return pl.concat([equal["recipe_id"], reworded["id_right"]])


def _at_same_address(ids: pl.Series, records: pl.LazyFrame) -> pl.Series:
    """An address that one source gives to several titles is a site's, and no recipe's."""
    is_named, page = among("id", ids), pl.col("page")
    pages = records.select("id", "source", "title", page=address(pl.col("url")))
    is_one_recipe = (pl.col("title").n_unique().over("source", page) == 1).all().over(page)
    shares_page = page.str.len_chars().gt(0) & is_named.any().over(page) & is_one_recipe
    return pages.filter(is_named | shares_page).collect()["id"]


def _possible_copies(
    originals: pl.DataFrame, shards: Sequence[pl.LazyFrame], least: Duplicates
) -> pl.DataFrame:
    """Those with an original's title or enough of its steps. Reading all lines takes minutes."""
    theirs = word_pairs(originals["steps"]).explode().unique().implode()
    title = words(pl.col("title"))
    is_namesake = among(title, originals.select(title).to_series())
    # Similarity is the mean of two overlaps, and that of the ingredients is at most 1.
    floor = round(2 * least.min_similarity - 1, 9)
    found = []
    for shard in shards:
        recipes = shard.select(_READ).collect()
        if len(recipes):
            pairs = word_pairs(recipes["steps"]).list.unique()
            shared = pairs.list.eval(pl.element().is_in(theirs)).list.mean()
            found.append(recipes.filter(is_namesake | (shared.fill_null(1) >= floor)))
    return pl.concat(found)
