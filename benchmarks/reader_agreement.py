"""Reads every recipe of a built corpus by itself, and counts where that differs from the build.

    python benchmarks/reader_agreement.py WORKSPACE CORPUS

It compares each line's whole reading, each recipe's foods and sentences, and the foods that its
steps use and its list lacks, and its allergens. The exit status is 1 if anything differs.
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
from recipedata.food.limits import DEFAULT
from recipedata.recipe.labels import label_of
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
) -> Iterator[tuple[str, str, Any, Any]]:
    """Each part's name and place, with what the build and the single reader give for it."""
    alone = [
        ParsedRecipe.read(Recipe(title, lines, steps), lexicon, source in damaged)
        for title, lines, steps, source in built.select("title", "lines", "steps", "source").rows()
    ]
    ours = as_table([line for recipe in alone for line in recipe.lines], lexicon)
    theirs = readings.of(built).select(ours.columns)
    yield from (("lines", a[0], a, b) for a, b in zip(theirs.rows(), ours.rows(), strict=True))

    found = unlisted_foods(built.with_columns(concerns=list(lexicon.diets)), lexicon)
    unlisted = found.select("id", "ingredient", "use").rows_by_key("id")
    rows = built.select("id", "ingredients", "allergens", sentences(pl.col("steps"))).rows()
    for (id_, foods, allergens, told), recipe in zip(rows, alone, strict=True):
        yield "lists of foods", id_, foods, list(recipe.foods)
        split = [sentence.text for step in recipe.steps for sentence in step.sentences]
        yield "methods' sentences", id_, told, split
        further = [(m.ingredient, m.use) for m in recipe.mentions() if not m.listed]
        broken = (violations(some, lexicon) for some in (unlisted.get(id_, []), further))
        yield "methods' broken diets", id_, *broken
        if allergens:
            yield "recipes' allergens", id_, allergens, label_of(recipe, (), DEFAULT).allergens


def main(workspace: Path, corpus: str) -> None:
    build, lexicon = PIPELINE.at(workspace), load_lexicon(workspace)
    records, readings = build.scan(corpus, "records"), Readings(build.scan(corpus, "readings"))
    foods = build.scan(corpus, "contents").select("id", "ingredients")
    # `label` takes a list to be complete.
    labels = build.scan(corpus, "standings").select("id", "allergens")
    joined = records.join(foods, "id").join(labels, "id").sort("id")
    recipes = joined.with_columns(pl.when("complete").then("allergens")).collect()
    damaged = damaged_sources(records)
    total: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    for some in recipes.iter_slices(5_000):
        for part, place, theirs, ours in compared(some, readings, damaged, lexicon):
            total[part] += 1
            differing[part] += theirs != ours
            if theirs != ours and differing[part] <= SHOWN:
                print(f"{part}: {place}\n  build: {theirs}\n  alone: {ours}")
    for part, count in total.items():
        print(f"{differing[part]:,} of {count:,} {part} differ")
    raise typer.Exit(any(differing.values()))


if __name__ == "__main__":
    typer.run(main)
