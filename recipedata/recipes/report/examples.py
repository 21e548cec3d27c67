"""A few of the rows that each stage turned away, in words."""

from collections.abc import Sequence

import polars as pl

from recipedata.report.build import Build
from recipedata.report.examples import draw, examples_of, in_words
from recipedata.report.topic import Examples
from recipedata.schemas import Table
from recipedata.schemas.build import (
    CANDIDATES,
    DROPPED_PAIRS,
    RARE_INGREDIENTS,
    RECORDS,
    UNUSABLE_PAIRS,
)
from recipedata.schemas.released import CONFLICTS, REJECTS
from recipedata.settings.recipes import Settings
from recipedata.sources.rejects import REJECT

ByReason = dict[str, list[str]]
DIET = pl.col("diet").str.replace_all("_", " ")


def withdrawn_claims(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
    rows = with_titles(build, draw(build, CONFLICTS, reasons), title="id")
    # A step is long, and the food in it may be hard to find.
    line = pl.when(pl.col("reason") != "violating_step").then("text")
    return in_words(rows, pl.format("{} ({}): {}", "title", DIET, pl.coalesce(line, "detail")))


def with_titles(build: Build[Settings], rows: pl.DataFrame, **id_columns: str) -> pl.DataFrame:
    """Adds, under each keyword, the titles of the recipes in the column that it names."""
    ids = pl.concat(rows[column] for column in id_columns.values()).implode()
    wanted = build.scan(RECORDS).select("id", "title").filter(pl.col("id").is_in(ids))
    titles = dict(wanted.collect(engine="streaming").iter_rows())
    return rows.with_columns(
        pl.col(column).replace(titles).alias(name) for name, column in id_columns.items()
    )


def _pairs(table: Table) -> Examples:
    def examples(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
        titled = with_titles(build, draw(build, table, reasons), base="base_id", target="target_id")
        return in_words(titled, pl.format("{} → {} ({})", "base", "target", DIET))

    return examples


_IDS = pl.col("base_id").fill_null("no id"), pl.col("target_id").fill_null("no id")
EXAMPLES: dict[tuple[str, str], Examples] = {
    ("ingest", "records"): examples_of(REJECTS, REJECT),
    ("vocabulary", "ingredients"): examples_of(
        RARE_INGREDIENTS, pl.format("{} (recipes: {})", "ingredient", "recipes")
    ),
    ("diets", "claims"): withdrawn_claims,
    ("candidates", "published_pairs"): examples_of(
        UNUSABLE_PAIRS, pl.format("Row {}: {} → {}", "position", *_IDS)
    ),
    ("candidates", "candidates"): _pairs(CANDIDATES),
    ("pairs", "pairs"): _pairs(DROPPED_PAIRS),
}
