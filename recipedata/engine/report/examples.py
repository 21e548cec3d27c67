"""Picks a few of the rows that a stage rejected, as examples for the report."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import polars as pl

from recipedata.engine.report.build import Build
from recipedata.engine.report.topic import Example, Examples
from recipedata.files import parquet
from recipedata.tables.declaration import Table
from recipedata.tables.hashing import stable_hash

PER_REASON = 3


def examples_of(table: Table, text: pl.Expr) -> Examples:
    """Examples from a table that has a `reason` column. `text` describes one row."""
    return lambda build, reasons: by_reason(draw(build, table, reasons), subject=text)


def draw(build: Build[Any], table: Table, reasons: Sequence[str]) -> pl.DataFrame:
    """For each reason, the rows whose keys hash lowest, which is a random draw from all of them.

    The table is read a row group at a time, so memory does not grow with it.
    """
    shuffled = stable_hash(*(pl.col(name).cast(str) for name in table.key))
    is_drawn = pl.col("draw").rank("ordinal").over("reason") <= PER_REASON
    drawn = table.empty().with_columns(draw=shuffled)
    for file in build.workspace.files(build.corpus, table.name):
        rows = table.conform(parquet.scan([file]))
        for start in range(0, rows.select(pl.len()).collect().item(), parquet.ROW_GROUP):
            some = rows.slice(start, parquet.ROW_GROUP).collect()
            some = some.filter(pl.col("reason").is_in(list(reasons))).with_columns(draw=shuffled)
            drawn = pl.concat([drawn, some]).filter(is_drawn)
    return drawn.sort("reason", "draw").drop("draw")


def by_reason(rows: pl.DataFrame, **fields: pl.Expr | pl.Series | str) -> dict[str, list[Example]]:
    """Makes an `Example` of each row. Each keyword is one of its fields."""
    examples = defaultdict(list)
    for row in rows.select("reason", **fields).to_dicts():
        examples[row.pop("reason")].append(Example(**row))
    return examples
