"""Reads `pairs.parquet` of the published RecipePairs."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import polars as pl

from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.recipe.formats.cells import texts_of

BATCH_SIZE = 500_000
_FIELDS = ("base", "target", "categories")


def published_batches(path: Path) -> Iterator[pl.DataFrame]:
    """Every row with its `position`, in batches, of which the last may be empty."""
    for start in count(0, BATCH_SIZE):
        batch = read_published_pairs(path, start, BATCH_SIZE)
        yield batch.with_row_index("position", offset=start + 1)
        if len(batch) < BATCH_SIZE:
            return


def read_published_pairs(path: Path, start: int = 0, rows: int | None = None) -> pl.DataFrame:
    """Rows in order: `base_id`, `target_id`, and the target's `categories` as tags."""
    source = Source(path.name, path)
    try:
        file = pl.scan_parquet(path, glob=False)
        fields = file.collect_schema().names()
        if missing := [name for name in _FIELDS if name not in fields]:
            raise source.error(
                f"is not RecipePairs' pairs.parquet: it lacks {' and '.join(missing)}. "
                f"Its fields are: {', '.join(fields)}."
            )
        pairs = file.select(_FIELDS).slice(start, rows).collect()
        return pl.DataFrame(
            {
                "base_id": _ids(pairs["base"]),
                "target_id": _ids(pairs["target"]),
                "categories": _tags(pairs["categories"]),
            }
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
