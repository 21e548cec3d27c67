"""Build a corpus, and print its counts beside those that SHARE and RecipeCrit report.

    python benchmarks/paper_counts.py CORPUS [--literal]

The papers' counts are for the full dumps: Food.com for SHARE, and Recipe1M for RecipeCrit.
CORPUS is one or more files or folders. --literal pairs by the paper's literal rule.
"""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from recipedata.release.papers import beside_papers
from recipedata.workspace import Workspace
from recipedata.workspace.create import write_files
from recipedata.workspace.params import editing
from recipedata.workspace.runner import prepare, run_stage

LITERAL = {"evidence": ["tag"], "containment": "plain", "base": "untagged"}


def main(corpus: list[Path], literal: bool = False) -> None:
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        root = Path(folder)
        write_files(root, {"corpus": {"path": [str(path.resolve()) for path in corpus]}})
        if literal:
            with editing(root / "params.yaml") as params:
                params["candidates"].update(LITERAL)
        workspace = Workspace(root)
        prepare(workspace)
        summaries = {}
        for stage in workspace.stages("corpus"):
            run_stage(workspace, stage, "corpus")
            summaries[stage] = workspace.summary("corpus", stage)

    print(f"{'':<50}{'Here':>28}{'Published':>22}")
    for figure, ours, published, paper in beside_papers(summaries):
        print(f"{figure:<50}{ours:>28}{published:>22}  {paper}")


if __name__ == "__main__":
    typer.run(main)
