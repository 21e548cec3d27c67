"""Reads each distinct line once, and gives each recipe the ingredients of its lines."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.parsing import read_lines
from recipedata.normalize.nutrition import recipe_nutrition
from recipedata.normalize.sentences import sentences

LINES_PER_SHARD = 100_000


def distinct_lines(records: pl.LazyFrame, detections: pl.LazyFrame) -> list[pl.DataFrame]:
    """Each `line` with its `count`, in shards.

    Without detected names the coarse vocabulary counts ours, on unrepaired and rejected records
    too. Lines that only those have are read as well, with a count of 0.
    """
    listed = records.select(line=pl.col("lines").explode()).with_columns(count=1)
    undetected = detections.filter(~pl.col("detected")).select(line=pl.col("texts").explode())
    lines = (
        pl.concat([listed, undetected.with_columns(count=0)])
        .group_by("line")
        .agg(pl.col("count").sum())
        # Lines that differ in amount alone then meet in one worker, which reads them once.
        .sort(pl.col("line").str.replace(r"^\P{L}+", ""), "line")
        .collect(engine="streaming")
    )
    return list(lines.iter_slices(LINES_PER_SHARD))


def read_distinct(lines: pl.DataFrame, lexicon: Lexicon, lost_slashes: bool) -> pl.DataFrame:
    return read_lines(lines["line"], lexicon, lost_slashes).with_columns(lines["count"])


@dataclass(frozen=True)
class Readings:
    """The readings of the distinct lines. A worker loads them once."""

    table: pl.LazyFrame

    @cached_property
    def _index(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Each `hash` with its `row`, and the rows. A join would hash all lines for each shard."""
        rows = self.table.collect().rechunk()
        return rows.select(hash=pl.col("line").hash()).with_row_index("row"), rows

    def of(self, recipes: pl.DataFrame) -> pl.DataFrame:
        """A row for each line of each recipe, in order, with its reading."""
        hashes, rows = self._index
        lines = recipes.select("id", line="lines").explode("line")
        wanted = hashes.filter(pl.col("hash").is_in(lines["line"].hash().implode()))["row"]
        return lines.join(rows[wanted], on="line", how="left", maintain_order="left")


def each_once(names: pl.Expr) -> pl.Expr:
    """Aggregates the lines' lists into one, in order and without repeats."""
    return names.explode().drop_nulls().unique(maintain_order=True)


def contents(
    recipes: pl.DataFrame, readings: Readings, min_cover: float
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `contents` and `nutrition`."""
    lines, is_food = readings.of(recipes), pl.col("kind") == "food"
    by_recipe = (
        lines.select("id", "kind", names=pl.concat_list("ingredients", "unrecognised"))
        .group_by("id")
        .agg(
            ingredients=each_once(pl.col("names")),
            food_lines=is_food.sum(),
            skipped_lines=is_food.not_().sum(),
        )
    )
    counted = recipes.select("id", sentences=sentences(pl.col("steps")).list.len())
    return (
        counted.join(by_recipe, on="id", how="left", maintain_order="left"),
        recipe_nutrition(recipes, lines, min_cover),
    )
