"""Lists the commonest unrecognised foods, each with the most similar lexicon entries."""

import polars as pl
from rapidfuzz import fuzz, process

from recipedata.food.lexicon.hierarchy import Hierarchy

_SUGGESTIONS = 3
_MIN_SIMILARITY = 65


def commonest_unknown(readings: pl.LazyFrame, lexicon: Hierarchy, top: int) -> pl.DataFrame:
    """The `name, count, line, near` of unrecognised foods, from readings that have a `count`."""
    names = (
        readings.select("line", "count", name="unrecognised")
        .explode("name")
        .drop_nulls("name")
        .group_by("name", "line")
        .agg(pl.col("count").sum())
        .sort("count", "line", descending=[True, False])
        .group_by("name")
        .agg(pl.col("count").sum(), pl.col("line").first())
        .sort("count", "name", descending=[True, False])
        .head(top)
        .collect()
    )
    near = [_near(name, lexicon) for name in names["name"]]
    return names.with_columns(near=pl.Series(near, dtype=pl.List(pl.String)))


def _near(name: str, lexicon: Hierarchy) -> list[str]:
    spellings = lexicon.spellings()
    matches = process.extract(
        name, list(spellings), scorer=fuzz.token_sort_ratio, score_cutoff=_MIN_SIMILARITY, limit=20
    )
    return list(dict.fromkeys(spellings[text] for text, _, _ in matches))[:_SUGGESTIONS]
