"""The `recipes` config."""

import polars as pl

from recipedata.critiques.sampling import within_limits
from recipedata.settings import Critiques


def finish_recipes(recipes: pl.DataFrame, held_out: pl.Series, limits: Critiques) -> pl.DataFrame:
    return recipes.with_columns(
        within_limits=within_limits(limits),
        trainable=~pl.col("family").is_in(held_out.implode()),
    )
