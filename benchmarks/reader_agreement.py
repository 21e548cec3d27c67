"""Reads every recipe of a built corpus by itself, and counts where that differs from the build.

    python benchmarks/reader_agreement.py WORKSPACE CORPUS

It compares each line's whole reading, each recipe's foods and sentences, and the foods that its
steps use and its list lacks. The exit status is 1 if anything differs.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
import typer

from recipedata import Recipe, load_lexicon
from recipedata.dataset.normalize.contents import Readings, damaged_sources
from recipedata.dataset.pipeline import PIPELINE
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines.records import as_table
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import unlisted_foods
from recipedata.recipe.steps.sentences import sentences

SHOWN = 5


def violations(mentions: list[tuple[str, str]], lexicon: Lexicon) -> set[str]:
    """The diets that the used ones of these unlisted foods break."""
    used = [food for food, use in mentions if use == "used"]
    return {diet for diet in lexicon.diets for food in used if lexicon.breaks(food, diet)}


def compared(
    built: pl.DataFrame, readings: Readings, damaged: list[str], lexicon: Lexicon
) -> Iterator[tuple[str, Any, Any]]:
    """Each part's name, with what the build and the single reader give for it."""
    alone = [
        ParsedRecipe.read(Recipe(title, lines, steps), lexicon, source in damaged)
        for title, lines, steps, source in built.select("title", "lines", "steps", "source").rows()
    ]
    ours = as_table([line for recipe in alone for line in recipe.lines], lexicon)
    theirs = readings.of(built).select(ours.columns)
    yield from (("lines", *rows) for rows in zip(theirs.rows(), ours.rows(), strict=True))

    found = unlisted_foods(built.with_columns(concerns=list(lexicon.diets)), lexicon)
    unlisted = found.select("id", "ingredient", "use").rows_by_key("id")
    rows = built.select("id", "ingredients", sentences(pl.col("steps"))).rows()
    for (id_, foods, told), recipe in zip(rows, alone, strict=True):
        yield "lists of foods", foods, list(recipe.foods)
        yield "methods' sentences", told, [s.text for step in recipe.steps for s in step.sentences]
        further = [(m.ingredient, m.use) for m in recipe.mentions() if not m.listed]
        broken = (violations(some, lexicon) for some in (unlisted.get(id_, []), further))
        yield "methods' broken diets", *broken


def main(workspace: Path, corpus: str) -> None:
    build, lexicon = PIPELINE.at(workspace), load_lexicon(workspace)
    records, readings = build.scan(corpus, "records"), Readings(build.scan(corpus, "readings"))
    foods = build.scan(corpus, "contents").select("id", "ingredients")
    recipes, damaged = records.join(foods, "id").collect(), damaged_sources(records)
    total: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    for some in recipes.iter_slices(5_000):
        for part, theirs, ours in compared(some, readings, damaged, lexicon):
            total[part] += 1
            differing[part] += theirs != ours
            if theirs != ours and differing[part] <= SHOWN:
                print(f"{part}\n  build: {theirs}\n  alone: {ours}")
    for part, count in total.items():
        print(f"{differing[part]:,} of {count:,} {part} differ")
    raise typer.Exit(any(differing.values()))


if __name__ == "__main__":
    typer.run(main)
