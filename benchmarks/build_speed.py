"""Time a cold `dvc repro` of a corpus, stage by stage, beside a plain load of the same files.

    python benchmarks/build_speed.py CORPUS WORKSPACE

CORPUS is a file or a folder. WORKSPACE is a new folder, and is left in place. Give
--no-baseline for a corpus too large to load.
"""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import typer

from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.sources.files import locate
from recipedata.engine.workspace.params import editing

# What a researcher's script does first. It keeps every file's contents, as such a script does.
BASELINE = """
import csv, json, sys
csv.field_size_limit(sys.maxsize)
loaded = []
for name in sys.argv[1:]:
    with open(name, encoding="utf-8", newline="") as file:
        loaded.append(json.load(file) if name.endswith(".json") else list(csv.DictReader(file)))
"""
PROGRAMS = Path(sys.executable).parent
SAMPLE_SECONDS = 0.1
REPEATS = 5


@dataclass
class Cost:
    seconds: float = 0
    peak_bytes: int = 0


def measure(
    command: Sequence[str | Path], folder: Path, programs: Path = PROGRAMS
) -> dict[str, Cost]:
    """The cost of each DVC stage that the command runs, and of all of it under `total`."""
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    started = time.perf_counter()
    process = psutil.Popen(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    costs, output = {"start": Cost()}, []

    def follow() -> None:
        since = started
        for line in process.stdout:
            output.append(line)
            if stage := re.search(r"Running stage '(\w+)", line):
                now = time.perf_counter()
                [*costs.values()][-1].seconds, since = now - since, now
                costs[stage[1]] = Cost()
        [*costs.values()][-1].seconds = time.perf_counter() - since

    follower = threading.Thread(target=follow)
    follower.start()
    while follower.is_alive():
        current = [*costs.values()][-1]
        current.peak_bytes = max(current.peak_bytes, resident(process, folder))
        follower.join(SAMPLE_SECONDS)
    if process.wait():
        sys.exit("".join(output))
    peak = max(cost.peak_bytes for cost in costs.values())
    return costs | {"total": Cost(time.perf_counter() - started, peak)}


def resident(process: psutil.Process, workspace: Path) -> int:
    """The memory of a process, its descendants and the checker. Shared pages count in each."""
    with suppress(psutil.NoSuchProcess):
        processes = {process, *process.children(recursive=True)}
        # The checker outlives the stage that started it, and is then nobody's child.
        with suppress(OSError, ValueError, psutil.NoSuchProcess):
            record = json.loads((workspace / "build" / "_checker.json").read_bytes())
            processes.add(psutil.Process(record["pid"]))
        return sum(one.memory_info().rss for one in processes)
    return 0


def show(name: str, cost: Cost, note: str = "") -> None:
    print(f"{name:<24}{cost.seconds:8.1f} s{cost.peak_bytes / 1e9:7.2f} GB  {note}", flush=True)


def show_repeated(name: str, command: Sequence[str], folder: Path) -> None:
    """One run of a short command says little on a shared machine."""
    runs = (measure(command, folder)["total"] for _ in range(REPEATS))
    costs = sorted(runs, key=lambda cost: cost.seconds)
    spread = f"{costs[0].seconds:.1f} to {costs[-1].seconds:.1f} s"
    show(name, costs[REPEATS // 2], f"the median of {REPEATS} runs, which took {spread}")


def show_stages(costs: dict[str, Cost]) -> None:
    for name, cost in costs.items():
        if name != "total":
            show(f"  {name}", cost)


def main(corpus: Path, workspace: Path, baseline: bool = True) -> None:
    create(root := workspace, {"corpus": [corpus]})

    plain = None
    files = [file.resolve() for file in locate([corpus])]
    if baseline and all(file.suffix in (".json", ".csv") for file in files):
        plain = measure([sys.executable, "-c", BASELINE, *files], root)["total"]
        show("baseline", plain, ", ".join(file.name for file in files))

    stages = measure(["dvc", "repro"], root)
    cold = stages["total"]
    ratio = f"{cold.seconds / plain.seconds:.1f} times the baseline" if plain else ""
    show("cold build", cold, ratio)
    show_stages(stages)
    show_repeated("nothing to do", ["dvc", "repro"], root)

    with editing(root / "params.yaml", RECIPES.settings) as params:
        params["pairs"]["min_overlap"] += 0.075
    stages = measure(["dvc", "repro"], root)
    share = stages["total"].seconds / cold.seconds
    show("new overlap threshold", stages["total"], f"{share:.0%} of the cold build")
    show_stages(stages)
    show_repeated("recipedata --help", ["recipedata", "--help"], root)


if __name__ == "__main__":
    typer.run(main)
