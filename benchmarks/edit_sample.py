"""Prints `edit`'s results on random recipes that break a hard diet, for a labeller to read.

    python benchmarks/edit_sample.py recipes.jsonl.gz --seed 0 --count 100 --ids 01234567

Each line of the data has `id`, `title`, `ingredients` and `directions`. The diets take turns.
A changed line or step is shown as "- before" and "+ after", and the others as they stand.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from recipedata import Recipe, edit, parse
from recipedata.editors.answer import Change
from recipedata.food.lexicon import HARD_DIETS


def compared(texts: Sequence[str], changes: Sequence[Change], *, whole: bool) -> Iterator[str]:
    after = {change.before: change.after for change in changes}
    for text in texts:
        if text in after:
            yield f"- {text}\n+ {after[text] or '(dropped)'}"
        elif whole:
            yield f"  {text}"


def main(
    data: Path,
    seed: int = 0,
    count: int = 100,
    ids: Annotated[str, typer.Option(help="Draw only ids that start with one of these.")] = "",
    whole: Annotated[bool, typer.Option(help="Also show what did not change.")] = True,
) -> None:
    rows = pl.read_ndjson(data).select("id", "title", "ingredients", "directions")
    if ids:
        rows = rows.filter(pl.col("id").str.head(1).is_in(list(ids)))
    order = iter(random.Random(seed).sample(range(rows.height), rows.height))
    for number, diet in zip(range(1, count + 1), cycle(HARD_DIETS)):
        for at in order:
            id_, title, lines, steps = rows.row(at)
            if steps and any(read["diets"][diet] == "violates" for read in parse(lines)):
                break
        else:
            raise typer.BadParameter(f"The data has only {number - 1} such recipes.")
        result = edit(Recipe(title, lines, steps), diet=diet)
        print(f"\n=== {number}. {id_} {diet}: {title}")
        for reason in result.cannot_fit:
            print(f"! {reason}")
        for part, texts in (("ingredient", lines), ("step", steps)):
            changes = [change for change in result.changes if change.part == part]
            print(f"{part.upper()}S", *compared(texts, changes, whole=whole), sep="\n")
        print("NUTRITION", result.estimated_nutrition)
        print("CAVEATS", *(f"* {caveat}" for caveat in result.caveats), sep="\n")


if __name__ == "__main__":
    typer.run(main)
