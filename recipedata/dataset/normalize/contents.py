"""Reads each distinct line once, and gives each recipe the ingredients of its lines."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl
import polars.selectors as cs

from recipedata.dataset.normalize.nutrition import recipe_nutrition
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.amounts import has_lost_slashes
from recipedata.recipe.lines import read_table
from recipedata.recipe.steps.sentences import sentences

LINES_PER_SHARD = 100_000
SAMPLED = 25_000
#: No line weighs more, so that a sum of lines cannot overflow.
MAX_GRAMS = 100_000


def damaged_sources(records: pl.LazyFrame) -> list[str]:
    """The sources whose fractions have lost their slashes, going by their first recipes."""
    sources = records.select(pl.col("source").unique(maintain_order=True)).collect()["source"]
    samples = (records.filter(source=name).select("lines").head(SAMPLED) for name in sources)
    damaged = [has_lost_slashes(sample.collect()["lines"].explode()) for sample in samples]
    return sources.filter(pl.Series(damaged, dtype=pl.Boolean)).to_list()


def distinct_lines(
    records: pl.LazyFrame, detections: pl.LazyFrame, damaged: list[str]
) -> list[pl.DataFrame]:
    """Each `line` with its `count`, and whether only `damaged` sources have it, in shards.

    Without detected names the coarse vocabulary counts ours, on unrepaired and rejected records
    too. Lines that only those have are read as well, with a count of 0.
    """
    listed = records.select(line="lines", count=1, damaged=pl.col("source").is_in(damaged))
    undetected = detections.filter(~pl.col("detected"))
    lines = (
        pl.concat([listed, undetected.select(line="texts", count=0, damaged=bool(damaged))])
        .explode("line")
        .group_by("line")
        .agg(pl.col("count").sum(), pl.col("damaged").all())
        # Lines that differ in amount alone then meet in one worker, which reads them once.
        .sort("damaged", pl.col("line").str.replace(r"^\P{L}+", ""), "line")
        .collect(engine="streaming")
    )
    parts = lines.partition_by("damaged")
    return [shard for part in parts for shard in part.iter_slices(LINES_PER_SHARD)]


def read_distinct(lines: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    read = read_table(lines["line"], lexicon, lost_slashes=lines["damaged"].all())
    return read.with_columns(lines["count"])


@dataclass(frozen=True)
class Readings:
    """The readings of the distinct lines. A worker loads them once."""

    table: pl.LazyFrame

    @cached_property
    def _rows(self) -> pl.DataFrame:
        # Kinds, verdicts and reasons repeat, and take a fraction of the memory as codes.
        coded = self.table.with_columns((cs.string() - cs.by_name("line")).cast(pl.Categorical))
        return coded.collect(engine="streaming").rechunk()

    def of(self, recipes: pl.DataFrame) -> pl.DataFrame:
        """A row for each line of each recipe, in order, with its reading."""
        lines = recipes.select("id", line="lines").explode("line")
        wanted = self._rows.filter(pl.col("line").is_in(lines["line"].implode()))
        read = wanted.with_columns(cs.categorical().cast(pl.String))
        return lines.join(read, on="line", how="left", maintain_order="left")


def each_once(names: pl.Expr) -> pl.Expr:
    """Aggregates the lines' lists into one, in order and without repeats."""
    return names.explode().drop_nulls().unique(maintain_order=True)


def contents(
    recipes: pl.DataFrame, readings: Readings, lexicon: Lexicon, min_cover: float
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `contents` and `nutrition`."""
    lines, is_food = readings.of(recipes), pl.col("kind") == "food"
    by_recipe = lines.group_by("id").agg(
        food_lines=is_food.sum(), skipped_lines=is_food.not_().sum()
    )
    counted = recipes.select("id", sentences=sentences(pl.col("steps")).list.len())
    for more in (by_recipe, _foods(lines)):
        counted = counted.join(more, on="id", how="left", maintain_order="left")
    return (
        counted.with_columns(pl.col("ingredients", "choices", "weights").fill_null([])),
        recipe_nutrition(recipes, lines, lexicon, min_cover),
    )


def ingredients_of(recipes: pl.DataFrame, lexicon: Lexicon) -> pl.Series:
    """Each recipe's canonical `ingredients`, for recipes that are in no build."""
    read = read_table(recipes["lines"].explode().drop_nulls().unique(), lexicon)
    readings = Readings(
        read.lazy().select("line", "ingredients", "unrecognised", "alternatives", "grams")
    )
    listed = recipes.select("id").join(
        _foods(readings.of(recipes)), on="id", how="left", maintain_order="left"
    )
    return listed["ingredients"].fill_null([])


def _foods(lines: pl.DataFrame) -> pl.DataFrame:
    """Each recipe's `ingredients`, with their `choices` and `weights`."""
    names, is_choice = pl.concat_list("ingredients", "unrecognised"), pl.col("alternatives")
    count, place = names.list.len(), pl.int_range(1, pl.len() + 1, dtype=pl.UInt32)
    start = pl.when(pl.col("id").is_first_distinct()).then(place - 1).forward_fill()
    # Each alternative has the line's whole weight, and foods that go together share it.
    weight = pl.col("grams") / pl.when(is_choice).then(1).otherwise(count.clip(1))
    return (
        lines.lazy()
        .select(
            "id",
            ingredients=names,
            choices=pl.when(is_choice & (count > 1)).then(place - start).otherwise(0),
            weights=weight.clip(0, MAX_GRAMS).ceil().cast(pl.UInt32).fill_null(0),
        )
        .explode("ingredients")
        .drop_nulls("ingredients")
        .group_by("id", "ingredients", maintain_order=True)
        .agg(pl.col("choices").min(), pl.col("weights").sum())
        .group_by("id")
        .agg(pl.all())
        .collect()
    )
