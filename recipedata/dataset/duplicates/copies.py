"""Decides which of the likely copies are copies, by the exact overlap of their contents."""

import polars as pl

from recipedata.dataset.duplicates.minhash import word_pairs
from recipedata.dataset.settings.build import Duplicates
from recipedata.tables.overlap import overlap
from recipedata.tables.running import in_threads, slices

#: What is compared of two recipes.
COMPARED = ("source", "complete", "title", "ingredients", "steps")
#: With steps this alike, the foods that an incomplete list omits are not held against it.
SAME_METHOD = 0.5
AT_ONCE = 10_000


def confirm(likely: pl.DataFrame, recipes: pl.LazyFrame, least: Duplicates) -> pl.DataFrame:
    """Of the row numbers `left` and `right`, the copies, with `similarity` and `is_repost`.

    A copy that changes any ingredient is an edit, and no repost. But two dumps word one recipe's
    lines differently, so between sources a copy that keeps its title is a repost too.
    """
    numbered = recipes.with_row_index("row")
    letters = pl.col("title").str.to_lowercase().str.replace_all(r"[^\p{L}\d]", "")
    facts = numbered.select(
        *("row", "complete", pl.col("source").hash(), letters.hash()),
        set="ingredients",
        size=pl.col("ingredients").list.len(),
    )
    lists = facts.collect().rechunk()
    left, right = (lists.drop("set")[likely[side]] for side in ("left", "right"))
    whole, is_across = _overlaps(likely, lists), left["source"] != right["source"]
    shared = (whole / (1 + whole) * (left["size"] + right["size"])).round()
    of_shorter = (shared / pl.min_horizontal(left["size"], right["size"])).fill_nan(0)
    omits_foods = is_across & ~(left["complete"] & right["complete"])
    likely = likely.with_columns(
        whole=whole,
        listed=pl.when(omits_foods).then(of_shorter).otherwise(whole),
        keeps_title=is_across & (left["title"] == right["title"]),
    ).filter(pl.col("listed") >= least.min_ingredient_overlap)

    involved = pl.concat([likely["left"], likely["right"]]).unique().implode()
    steps = numbered.select("row", "steps").filter(pl.col("row").is_in(involved)).collect()
    pairs = in_threads(lambda some: word_pairs(some).list.unique(), slices(steps["steps"], AT_ONCE))
    method = _overlaps(likely, steps.select("row", set=pl.concat(pairs)))
    foods = pl.when(method >= SAME_METHOD).then("listed").otherwise("whole")
    return (
        likely.with_columns(similarity=(foods + method) / 2, foods=foods)
        .filter(pl.col("foods") >= least.min_ingredient_overlap)
        .filter(pl.col("similarity") >= least.min_similarity)
        .select(
            "left", "right", "similarity", is_repost=pl.col("foods").eq(1) | pl.col("keeps_title")
        )
    )


def _overlaps(pairs: pl.DataFrame, sets: pl.DataFrame) -> pl.Series:
    """The IoU of each pair's two sets. `sets` has each `row` and its `set`, in order."""

    def scored(some: pl.DataFrame) -> pl.Series:
        places = (sets["row"].search_sorted(some[side]) for side in ("left", "right"))
        return overlap(*(sets["set"][at] for at in places))

    return pl.concat(in_threads(scored, slices(pairs, AT_ONCE)))
