"""Times `label` on recipes that it has not seen, and `recipedata label` on the whole corpus.

    python benchmarks/label_speed.py recipes.jsonl.gz

Each line of the data has `title`, `ingredients` and `directions`. Compare the command's time with
those of `normalize` and `diets`, which `build_speed.py` gives.
"""

import subprocess
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import polars as pl
import typer

from recipedata import Recipe, label

WARMING = 200


def main(data: Path, count: int = 500, seed: int = 0) -> None:
    rows = pl.read_ndjson(data).select("title", "ingredients", "directions").drop_nulls()
    times = []
    for row in rows.sample(WARMING + count, seed=seed, shuffle=True).iter_rows():
        start = perf_counter()
        label(Recipe(*row))
        times.append(1000 * (perf_counter() - start))
    warm = times[WARMING:]
    print(
        f"label: median {median(warm):.1f} ms, 90th percentile {quantiles(warm, n=10)[-1]:.1f} ms"
    )
    with TemporaryDirectory() as folder:
        start = perf_counter()
        out = Path(folder) / "labels.parquet"
        subprocess.run(["recipedata", "label", data, "--out", out], check=True)
        print(f"recipedata label: {len(rows):,} recipes in {perf_counter() - start:.0f} s")


if __name__ == "__main__":
    typer.run(main)
