"""A few of the rows that each stage turned away, in words."""

from collections.abc import Sequence

import polars as pl

from recipedata.hashing import stable_hash
from recipedata.report.build import Build
from recipedata.schemas import Table
from recipedata.schemas.build import (
    CANDIDATES,
    DROPPED_PAIRS,
    RARE_INGREDIENTS,
    RECORDS,
    UNUSABLE_PAIRS,
)
from recipedata.schemas.released import CONFLICTS, REJECTS

PER_REASON = 3
# Examples are drawn from a reason's first rows, so that a large table is not read to its end.
DRAWN_FROM = 5_000

ByReason = dict[str, list[str]]
DIET = pl.col("diet").str.replace_all("_", " ")


def rejected_records(build: Build, reasons: Sequence[str]) -> ByReason:
    id_ = pl.format(" (id {})", "id").fill_null("")
    text = pl.format("{}, record {}{}: {}", "file", "position", id_, "detail")
    return _spell(_draw(build, REJECTS, reasons), text)


def rare_ingredients(build: Build, reasons: Sequence[str]) -> ByReason:
    text = pl.format("{} (recipes: {})", "ingredient", "recipes")
    return _spell(_draw(build, RARE_INGREDIENTS, reasons), text)


def withdrawn_claims(build: Build, reasons: Sequence[str]) -> ByReason:
    rows = with_titles(build, _draw(build, CONFLICTS, reasons), title="id")
    # A step is long, and the food in it may be hard to find.
    line = pl.when(pl.col("reason") != "violating_step").then("text")
    return _spell(rows, pl.format("{} ({}): {}", "title", DIET, pl.coalesce(line, "detail")))


def unusable_pairs(build: Build, reasons: Sequence[str]) -> ByReason:
    ids = pl.col("base_id").fill_null("no id"), pl.col("target_id").fill_null("no id")
    text = pl.format("Row {}: {} → {}", "position", *ids)
    return _spell(_draw(build, UNUSABLE_PAIRS, reasons), text)


def unsound_candidates(build: Build, reasons: Sequence[str]) -> ByReason:
    return _pairs(build, _draw(build, CANDIDATES, reasons))


def dropped_pairs(build: Build, reasons: Sequence[str]) -> ByReason:
    return _pairs(build, _draw(build, DROPPED_PAIRS, reasons))


def with_titles(build: Build, rows: pl.DataFrame, **id_columns: str) -> pl.DataFrame:
    """Adds, under each keyword, the titles of the recipes in the column that it names."""
    ids = pl.concat(rows[column] for column in id_columns.values()).implode()
    wanted = build.scan(RECORDS).select("id", "title").filter(pl.col("id").is_in(ids))
    titles = dict(wanted.collect(engine="streaming").iter_rows())
    return rows.with_columns(
        pl.col(column).replace(titles).alias(name) for name, column in id_columns.items()
    )


def _pairs(build: Build, rows: pl.DataFrame) -> ByReason:
    titled = with_titles(build, rows, base="base_id", target="target_id")
    return _spell(titled, pl.format("{} → {} ({})", "base", "target", DIET))


def _draw(build: Build, table: Table, reasons: Sequence[str]) -> pl.DataFrame:
    rows, shuffled = build.scan(table), stable_hash(*(pl.col(k).cast(str) for k in table.key))
    return pl.concat(
        rows.filter(reason=reason).head(DRAWN_FROM).collect().sort(shuffled).head(PER_REASON)
        for reason in reasons
    )


def _spell(rows: pl.DataFrame, text: pl.Expr) -> ByReason:
    return dict(rows.group_by("reason").agg(text.alias("examples")).iter_rows())
