"""Draws a few of the rows that a stage turned away, and puts them in words."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from recipedata.hashing import stable_hash
from recipedata.report.build import Build
from recipedata.report.topic import Examples
from recipedata.schemas import Table

PER_REASON = 3
# Examples are drawn from a reason's first rows, so that a large table is not read to its end.
DRAWN_FROM = 5_000


def examples_of(table: Table, text: pl.Expr) -> Examples:
    """For a table that has a `reason`, and all that `text` needs."""
    return lambda build, reasons: in_words(draw(build, table, reasons), text)


def draw(build: Build[Any], table: Table, reasons: Sequence[str]) -> pl.DataFrame:
    rows, shuffled = build.scan(table), stable_hash(*(pl.col(k).cast(str) for k in table.key))
    return pl.concat(
        rows.filter(reason=reason).head(DRAWN_FROM).collect().sort(shuffled).head(PER_REASON)
        for reason in reasons
    )


def in_words(rows: pl.DataFrame, text: pl.Expr) -> dict[str, list[str]]:
    return dict(rows.group_by("reason").agg(text.alias("examples")).iter_rows())
