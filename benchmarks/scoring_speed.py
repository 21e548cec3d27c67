"""Time `recipedata evaluate` on a release's test pairs, and check that the targets score perfectly.

    uv run python benchmarks/scoring_speed.py release/web

Each run is the whole command in a new process, start-up and intervals included. The timed
predictions are the bases as their sources wrote them, so every ingredient goes through the reader.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import polars as pl
import typer

from recipedata.release import Release

SECONDS_PER_THOUSAND = 20
PERFECT = {
    **dict.fromkeys(("iou", "f1", "insertion_f1", "deletion_f1", "rouge_l"), 1.0),
    **dict.fromkeys(("nted", "list_violations", "step_violations"), 0.0),
}


def evaluated(release: Path, predictions: pl.DataFrame) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "predictions.jsonl")
        predictions.write_ndjson(file)
        program = Path(sys.executable).with_name("recipedata")
        printed = subprocess.check_output([program, "evaluate", release, file, "--json"])
    result: dict[str, Any] = json.loads(printed)
    return result


def main(release: Path) -> None:
    pairs = Release(release).read("pairs", ["test"])
    lines = Release(release).read("recipes", None, "id", "lines")
    bases = pairs.join(lines, left_on="base_id", right_on="id")

    began = time.perf_counter()
    result = evaluated(release, bases.select("pair_id", ingredients="lines", steps="base_steps"))
    seconds, used = time.perf_counter() - began, os.times()
    processor = used.children_user + used.children_system
    print(f"{len(pairs):,} predictions: {seconds:.1f} s, {processor:.1f} s of processor time")
    print(f"The bases' IoU: {result['iou']:.3f}")

    targets = pairs.select("pair_id", ingredients="target_ingredients", steps="target_steps")
    scores = evaluated(release, targets)
    imperfect = {name: scores[name] for name, best in PERFECT.items() if scores[name] != best}
    print(f"The targets: {imperfect or 'perfect'}")
    if imperfect or seconds > SECONDS_PER_THOUSAND * max(len(pairs) / 1000, 1):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
