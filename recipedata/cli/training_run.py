"""`recipedata train`: enters a corpus in `models/params.yaml`, and runs the graph."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from recipedata.dataset.pipeline import PIPELINE as RECIPES
from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.inputs import open_trainable
from recipedata.editors.trained.pipeline import PIPELINE
from recipedata.editors.trained.settings import DEFAULT_MODELS, MODELS
from recipedata.errors import RecipeDataError, suggest


def enter(top: Path, corpus: str, preset: str, models: Sequence[str], release: Path | None) -> None:
    """Validates the arguments, and adds the corpus to `models/params.yaml`.

    `release` defaults to the one that is entered already, or else to the workspace's own.
    """
    workspace = PIPELINE.at(top)
    if preset not in workspace.settings.presets:
        raise RecipeDataError(f"There is no preset {suggest(preset, workspace.settings.presets)}")
    for wrong in (name for name in models if name not in MODELS):
        raise RecipeDataError(f"There is no model {suggest(wrong, MODELS)}")
    if release:
        path = workspace.portable(release)
    elif corpus in workspace.settings.corpora:
        path = workspace.settings.corpora[corpus].path
    else:
        built = RECIPES.at(top).release(corpus)
        if not built.is_dir():
            RECIPES.at(top).corpus(corpus)
        path = built.relative_to(top).as_posix()
    open_trainable(workspace.resolve(path))
    require_extra()
    chosen = [name for name in MODELS if name in (models or DEFAULT_MODELS)]
    workspace.add_corpus(corpus, {"path": path, "preset": preset, "models": chosen})


def reproduce(top: Path) -> int:
    """Runs the models' graph with this environment first on PATH. Returns DVC's exit status."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    command = [sys.executable, "-m", "dvc", "repro", f"{PIPELINE.folder}/dvc.yaml"]
    return subprocess.run(command, cwd=top, env=os.environ | {"PATH": path}).returncode
