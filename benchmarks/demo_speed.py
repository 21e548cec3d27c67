"""Time the demo's cold build with this recipedata and with another, in alternating runs.

python benchmarks/demo_speed.py OTHER_CHECKOUT/.venv/bin
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer
from build_speed import PROGRAMS, measure


def cold_build(programs: Path) -> float:
    with TemporaryDirectory() as folder:
        measure([programs / "recipedata", "init", "."], Path(folder), programs)
        return measure([programs / "dvc", "repro"], Path(folder), programs)["total"].seconds


def main(other: Path, runs: int = 3) -> None:
    times = [(cold_build(other.resolve()), cold_build(PROGRAMS)) for _ in range(runs)]
    for theirs, ours in times:
        print(f"other {theirs:6.1f} s   this {ours:6.1f} s   ratio {ours / theirs:.2f}")
    print(f"median ratio {median(ours / theirs for theirs, ours in times):.2f}")


if __name__ == "__main__":
    typer.run(main)
