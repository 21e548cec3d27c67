"""SHARE's vocabulary: the canonical ingredients that enough recipes have."""

import polars as pl

from recipedata.food.lexicon import Lexicon


def count_ingredients(contents: pl.LazyFrame) -> pl.DataFrame:
    """Each `ingredient` and how many `recipes` have it, commonest first."""
    return (
        contents.select(ingredient=pl.col("ingredients").explode())
        .group_by("ingredient")
        .len("recipes")
        .sort("recipes", "ingredient", descending=[True, False])
        .collect()
    )


def fine_vocabulary(
    counts: pl.DataFrame, min_recipes: int, lexicon: Lexicon
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The vocabulary, and the ingredients that are too rare for it."""
    common = pl.col("recipes") >= min_recipes
    kept = counts.filter(common).with_row_index()
    recognised = pl.Series([name in lexicon for name in kept["ingredient"]], dtype=pl.Boolean)
    return (
        kept.with_columns(recognised=recognised),
        counts.filter(~common).with_columns(reason=pl.lit("rare")),
    )
