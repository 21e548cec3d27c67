"""Times `parse` of one line and `edit` of one recipe, here and in another checkout.

    git worktree add ../earlier COMMIT
    python benchmarks/call_speed.py recipes.jsonl.gz --against ../earlier

Each line of the data has `title`, `ingredients` and `directions`. Each checkout runs in its own
process, and the two take turns. Both are warmed on other recipes, and no input is given twice.
"""

import json
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from typing import Annotated

import polars as pl
import typer

import recipedata

DIETS = ("vegetarian", "gluten_free", "dairy_free", "low_fat", "low_carb")
WARMING = 30


def timed(data: Path, count: int, seed: int) -> dict[str, list[float]]:
    """Seconds for each call. The lines that are parsed are not those of the edited recipes."""
    rows = pl.read_ndjson(data).select("title", "ingredients", "directions").drop_nulls()
    rows = rows.sample(2 * (count + WARMING), seed=seed, shuffle=True)
    lines = rows[1::2]["ingredients"].explode().drop_nulls().unique(maintain_order=True)
    times: dict[str, list[float]] = {"parse": [], "edit": []}
    for row, line, diet in zip(rows[::2].rows(), lines, cycle(DIETS), strict=False):
        start = perf_counter()
        recipedata.parse(line)
        middle = perf_counter()
        recipedata.edit(recipedata.Recipe(*row), diet=diet)
        times["parse"].append(middle - start)
        times["edit"].append(perf_counter() - middle)
    return {call: seconds[WARMING:] for call, seconds in times.items()}


def in_checkout(checkout: Path, data: Path, count: int, seed: int) -> dict[str, list[float]]:
    command = [sys.executable, __file__, str(data), "--count", str(count), "--seed", str(seed)]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    return json.loads(subprocess.check_output(command, env=environment))


def main(
    data: Path,
    against: Annotated[Path | None, typer.Option(help="Without it, prints raw times.")] = None,
    count: int = 100,
    rounds: int = 3,
    seed: int = 0,
) -> None:
    if against is None:
        print(json.dumps(timed(data, count, seed)))
        return
    if not (against / "recipedata").is_dir():
        raise typer.BadParameter(f"{against} is no checkout of recipedata.")
    checkouts = (Path(__file__).parents[1], against)
    runs = [[in_checkout(one, data, count, seed + n) for one in checkouts] for n in range(rounds)]
    for call in ("parse", "edit"):
        ours, theirs = ([t for run in runs for t in run[side][call]] for side in (0, 1))
        for average in (median, mean):
            here, there = 1000 * average(ours), 1000 * average(theirs)
            print(
                f"{call}, {average.__name__} of {len(ours)}: {here:.2f} ms here, "
                f"{there:.2f} ms in {against}, ratio {here / there:.3f}"
            )


if __name__ == "__main__":
    typer.run(main)
