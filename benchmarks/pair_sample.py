"""Writes sheets of random pairs, to be labelled blind, and counts their labels.

    python benchmarks/pair_sample.py write release/web sheets/p1 --seed 101
    python benchmarks/pair_sample.py tally sheets/p1 labels_0.csv labels_1.csv

An item has both recipes whole and the diet, and no score. A labeller says whether a cook would
plainly accept the target as this same dish, made fit for the diet.
"""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer
from edit_sample import key_of, write_sheets, written
from scipy.stats import binomtest

from recipedata import Recipe
from recipedata.food.nutrients import SOFT_DIETS

LABELS = ["yes", "borderline", "no"]

app = typer.Typer()


@app.command()
def write(
    release: Path,
    sheets: Annotated[
        Path, typer.Argument(help="Gives SHEETS_0.txt and so on, and SHEETS_key.csv.")
    ],
    seed: int = 0,
    split: str = "test",
    hard: int = 140,
    soft: int = 60,
    per_sheet: int = 50,
) -> None:
    """Draw pairs for hard and for soft diets, and write them in a random order."""
    kind = pl.when(pl.col("diet").is_in(list(SOFT_DIETS))).then(pl.lit("soft"))
    pairs = pl.read_parquet(release / f"pairs/{split}-*.parquet").sort("pair_id")
    pairs = pairs.with_columns(kind=kind.otherwise(pl.lit("hard")))
    drawn = []
    for name, count in (("hard", hard), ("soft", soft)):
        if len(some := pairs.filter(kind=name)) < count:
            raise typer.BadParameter(f"The split has only {len(some)} pairs for {name} diets.")
        drawn.append(some.sample(count, seed=seed))
    rows = pl.concat(drawn).sample(fraction=1, shuffle=True, seed=seed).with_row_index("number", 1)

    def side(row: dict, name: str) -> str:
        return written(Recipe(*(row[f"{name}_{part}"] for part in ("title", "lines", "steps"))))

    items = [
        f"## {row['number']}\nBASE: {side(row, 'base')}\n"
        f"REQUEST: make it {row['diet']}\nTARGET: {side(row, 'target')}\n\n"
        for row in rows.to_dicts()
    ]
    write_sheets(sheets, items, per_sheet)
    rows.select("number", "kind", "base_id", "target_id", "diet").write_csv(key_of(sheets))


@app.command()
def tally(
    sheets: Path,
    labels: Annotated[list[Path], typer.Argument(help=f"CSV with `number` and `label`: {LABELS}.")],
) -> None:
    """Print each kind of diet's labels, and the share of `yes` with its 95% Wilson interval."""
    given = pl.concat(pl.read_csv(path, columns=["number", "label"]) for path in labels)
    rows = pl.read_csv(key_of(sheets)).join(given, "number", how="left", validate="1:1")
    if lacking := rows.remove(pl.col("label").is_in(LABELS))["number"].to_list():
        raise typer.BadParameter(f"These pairs have none of {LABELS} as their label: {lacking}")
    print("kind", "pairs", *LABELS, "% yes", "from", "to", sep=",")
    for (kind,), some in rows.sort("kind").group_by("kind", maintain_order=True):
        counts = [len(some.filter(label=name)) for name in LABELS]
        test = binomtest(counts[0], len(some))
        shares = (test.statistic, *test.proportion_ci(method="wilson"))
        print(kind, len(some), *counts, *(f"{100 * share:.1f}" for share in shares), sep=",")


if __name__ == "__main__":
    app()
