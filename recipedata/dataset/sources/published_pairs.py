"""Reads `pairs.parquet` of the published RecipePairs."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.recipe.formats.cells import texts_of

BATCH_SIZE = 500_000
_FIELDS = ("base", "target", "categories")


def published_batches(path: Path) -> Iterator[pl.DataFrame]:
    """Each row's `position`, `base_id`, `target_id` and `categories`, in at least one batch."""
    source = Source(path.name, path)
    try:
        file = pl.scan_parquet(path, glob=False)
        fields = file.collect_schema().names()
        if missing := [name for name in _FIELDS if name not in fields]:
            raise source.error(
                f"is not RecipePairs' pairs.parquet: it lacks {' and '.join(missing)}. "
                f"Its fields are: {', '.join(fields)}."
            )
        numbered = file.select(_FIELDS).with_row_index("position", offset=1)
        for start in range(0, max(file.select(pl.len()).collect().item(), 1), BATCH_SIZE):
            pairs = numbered.slice(start, BATCH_SIZE).collect()
            yield pairs.select(
                "position",
                base_id=_ids(pairs["base"]),
                target_id=_ids(pairs["target"]),
                categories=_tags(pairs["categories"]),
            )
    except (pl.exceptions.PolarsError, RecordError) as error:
        raise source.damaged(str(error).splitlines()[0]) from error


def _ids(ids: pl.Series) -> pl.Series:
    return (ids.cast(pl.Int64) if ids.dtype.is_float() else ids).cast(pl.String)


def _tags(categories: pl.Series) -> pl.Series:
    tags = pl.List(pl.String)
    if categories.dtype == pl.List:
        return categories.cast(tags).fill_null([])
    cells = categories.cast(pl.String).fill_null("")
    distinct = cells.unique()
    lists = [[tag.strip() for tag in texts_of(cell, "|;,")] for cell in distinct]
    return cells.replace_strict(distinct, pl.Series(lists, dtype=tags), return_dtype=tags)
