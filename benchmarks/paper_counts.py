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

from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.releasing.papers import beside_papers
from recipedata.engine.runner import prepare, run_stage
from recipedata.engine.workspace.params import editing

LITERAL = {"evidence": ["tag"], "containment": "plain", "base": "untagged"}


def main(corpus: list[Path], literal: bool = False) -> None:
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        root = Path(folder)
        create(root, {"corpus": corpus})
        if literal:
            with editing(root / "params.yaml", RECIPES.settings) as params:
                params["candidates"].update(LITERAL)
                params["splits"]["close_only"] = False
        workspace = RECIPES.at(root)
        prepare(workspace)
        summaries = {}
        for stage in workspace.stages:
            run_stage(workspace, stage, "corpus")
            summaries[stage] = workspace.summary("corpus", stage)

    print(f"{'':<50}{'Here':>28}{'Published':>22}")
    for figure, ours, published, paper in beside_papers(summaries):
        print(f"{figure:<50}{ours:>28}{published:>22}  {paper}")


if __name__ == "__main__":
    typer.run(main)
