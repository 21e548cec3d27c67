"""Runs one stage of `dvc.yaml`: its script, its checks, and then the rename of its output."""

import runpy
from pkgutil import resolve_name
from typing import Any

from recipedata.engine import fingerprints, session
from recipedata.engine.gate.checker import Checker, shared_checker
from recipedata.engine.pipeline import Workspace
from recipedata.engine.summary import SUMMARY, Failure
from recipedata.engine.workspace.graph import PREPARE
from recipedata.errors import RecipeDataError, suggest
from recipedata.files.atomic import replace_json, replacing_folder


def prepare(workspace: Workspace[Any]) -> None:
    """Checks the settings and the inputs before any work starts, and takes the fingerprints."""
    if check := workspace.pipeline.check:
        resolve_name(check)(workspace)
    fingerprints.write_fingerprints(workspace)
    session.mark_prepared(workspace)


def run_stage(workspace: Workspace[Any], name: str, corpus: str | None) -> None:
    corpus = workspace.corpus(corpus)
    if name not in workspace.stages:
        raise RecipeDataError(f"There is no stage {suggest(name, (PREPARE, *workspace.stages))}")
    run = session.current_run()
    # A new checker takes seconds to be ready, so it starts before the stage's own imports.
    checker = shared_checker(workspace.internal("checker.json"), *run) if run else Checker()
    from recipedata.engine.stage import Stage

    script = runpy.run_path(str(workspace.pipeline.script(name)))
    workspace.failure(corpus).unlink(missing_ok=True)
    with replacing_folder(workspace.output(corpus, name)) as draft:
        stage = Stage(name, corpus, workspace, draft, checker)
        try:
            stage.stamps = fingerprints.begin(
                workspace, corpus, name, session.is_prepared(workspace)
            )
            script["run"](stage)
            stage.validate()
        except RecipeDataError as error:
            replace_json(workspace.failure(corpus), Failure(name, str(error), stage.summary))
            raise
        replace_json(draft / SUMMARY, stage.summary)
        replace_json(workspace.metrics(corpus, name), stage.summary.metrics)
        for plot, points in stage.summary.plots.items():
            replace_json(workspace.plot(corpus, plot), points)
