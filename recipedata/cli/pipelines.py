"""The list of pipelines. A new one is added here, and in no other shared file."""

from pathlib import Path
from typing import Any

from recipedata.dataset.pipeline import PIPELINE as RECIPES
from recipedata.editors.trained.pipeline import PIPELINE as MODELS
from recipedata.engine.pipeline import Pipeline, Workspace
from recipedata.engine.workspace.folder import find_top
from recipedata.howto.pipeline import PIPELINE as HOWTO

PIPELINES: list[Pipeline[Any]] = [RECIPES, HOWTO, MODELS]


def workspaces_at(top: Path) -> list[Workspace[Any]]:
    return [pipeline.at(top) for pipeline in PIPELINES]


def current_workspace() -> Workspace[Any]:
    """The pipeline whose folder is the nearest above the working directory, in its workspace."""
    inside = (w for w in workspaces_at(find_top()) if Path.cwd().is_relative_to(w.root))
    return max(inside, key=lambda workspace: len(workspace.root.parts))
