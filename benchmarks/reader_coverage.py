"""How many of a corpus's ingredient lines get a verdict other than `unknown` for every diet.

    python benchmarks/reader_coverage.py recipes.jsonl.gz RAW_recipes.csv.gz

A corpus is JSON Lines or Food.com's CSV, with an `ingredients` list. Every occurrence counts, but
blank lines and those that end in a colon do not.
"""

from ast import literal_eval
from collections import Counter
from pathlib import Path

import polars as pl
import typer

from recipedata.recipe.lines import parse


def written_lines(corpus: Path) -> Counter[str]:
    if ".csv" in corpus.suffixes:
        recipes = map(literal_eval, pl.read_csv(corpus, infer_schema=False)["ingredients"])
    else:
        table = pl.read_ndjson(corpus, schema={"ingredients": pl.List(pl.String)})
        recipes = table["ingredients"].to_list()
    lines = (line.strip() for recipe in recipes for line in recipe)
    return Counter(line for line in lines if line and not line.endswith(":"))


def main(corpora: list[Path]) -> None:
    for corpus in corpora:
        counts = written_lines(corpus)
        known = [a["line"] for a in parse(counts) if "unknown" not in a["diets"].values()]
        share = sum(counts[line] for line in known) / counts.total()
        print(
            f"{corpus.name}: {share:.2%} of {counts.total():,} lines, "
            f"{len(known) / len(counts):.2%} of {len(counts):,} distinct ones"
        )


if __name__ == "__main__":
    typer.run(main)
