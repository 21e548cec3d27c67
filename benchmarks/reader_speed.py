"""Time the line reader against ingredient-parser-nlp, on the same distinct lines and one core.

    uv run --with ingredient-parser-nlp python benchmarks/reader_speed.py recipes.jsonl.gz

The corpus is JSON Lines with an `ingredients` list. The peer needs NLTK's English tagger: see its
documentation. Both are loaded and given one line before the clock starts. They then take turns on
the same batches, so that other load on the machine falls on both, and CPU time is counted.
"""

import os

os.environ |= {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

import time
from pathlib import Path

import polars as pl
import typer
from ingredient_parser import parse_ingredient

from recipedata.food.lexicon import read_lexicon
from recipedata.recipe.lines import read_table

BATCH = 20_000


def peer(lines: pl.Series) -> int:
    """How many of the lines the peer fails on."""
    failures = 0
    for line in lines:
        try:
            parse_ingredient(line)
        except Exception:
            failures += 1
    return failures


def main(corpus: Path, lines: int = 0) -> None:
    """Read all of the corpus's distinct lines, or the first LINES of them."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    written = pl.read_ndjson(corpus, schema={"ingredients": pl.List(pl.String)})["ingredients"]
    distinct = written.explode().drop_nulls().unique(maintain_order=True).slice(0, lines or None)
    lexicon, first = read_lexicon(), pl.Series(["1 cup flour"])
    read_table(first, lexicon)
    parse_ingredient(first[0])
    ours = theirs = failures = 0
    for start in range(0, len(distinct), BATCH):
        batch, began = distinct.slice(start, BATCH), time.process_time()
        read_table(batch, lexicon)
        switched = time.process_time()
        failures += peer(batch)
        ours += switched - began
        theirs += time.process_time() - switched
    count = len(distinct)
    print(f"{count:,} distinct lines")
    print(f"recipedata: {count / ours:,.0f} lines a second")
    print(f"ingredient-parser-nlp: {count / theirs:,.0f} lines a second, {failures} errors")
    print(f"ratio: {theirs / ours:.1f}")


if __name__ == "__main__":
    typer.run(main)
