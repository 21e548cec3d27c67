"""Runs one stage of `dvc.yaml`: its script, then its gate, then the rename that makes it real."""

import runpy

from recipedata.errors import RecipeDataError, suggest
from recipedata.files.atomic import replace_json, replacing_folder
from recipedata.workspace.fingerprints import write_fingerprints
from recipedata.workspace.folder import Workspace


def prepare(workspace: Workspace) -> None:
    """Checks the settings and the inputs before any work starts, and hashes what DVC cannot."""
    workspace.check()
    write_fingerprints(workspace)


def run_stage(workspace: Workspace, name: str, corpus: str | None) -> None:
    from recipedata.workspace.stage import Stage

    corpus = workspace.corpus(corpus)
    if name not in (stages := workspace.stages(corpus)):
        raise RecipeDataError(f"There is no stage {suggest(name, ('prepare', *stages))}")
    script = runpy.run_path(str(workspace.script(name)))
    workspace.failure(corpus).unlink(missing_ok=True)
    with replacing_folder(workspace.output(corpus, name)) as draft:
        stage = Stage(name, corpus, workspace, draft)
        try:
            script["run"](stage)
            stage.validate()
        except RecipeDataError as error:
            failure = {"stage": name, "message": str(error), **stage.summary}
            replace_json(workspace.failure(corpus), failure)
            raise
        replace_json(draft / "summary.json", stage.summary)
        replace_json(workspace.metrics(corpus, name), stage.metrics)
        for plot, points in stage.plots.items():
            replace_json(workspace.plot(corpus, plot), points)
