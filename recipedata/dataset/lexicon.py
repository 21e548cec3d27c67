"""The lexicon with a workspace's overrides and further diets."""

from functools import lru_cache
from os import PathLike
from pathlib import Path

from recipedata.dataset.pipeline import PIPELINE
from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.engine.workspace.folder import top_around
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import HardDiet, Lexicon, built_in_lexicon, read_lexicon
from recipedata.food.limits import DEFAULT, Limits


def load_lexicon(workspace: str | PathLike[str] | None = None) -> Lexicon:
    """The lexicon that the commands use in a workspace, or with no argument the built-in one.

    It has the workspace's overrides and further diets, as its files are at this call.

    >>> load_lexicon().purchase("kosher salt")
    'salt'
    """
    if workspace is None:
        return built_in_lexicon()
    folder = Path(workspace).expanduser().resolve()
    top = top_around(folder) if folder.is_dir() else None
    if top is None:
        raise RecipeDataError(
            f"{workspace} is not a workspace. Give the folder that has params.yaml and "
            "overrides.csv, or make one with `recipedata init`."
        )
    return lexicon_of(PIPELINE.at(top))


@lru_cache(maxsize=2)
def lexicon_of(workspace: Workspace[Settings]) -> Lexicon:
    """The workspace's lexicon, read once for each `Workspace` object."""
    further = workspace.settings.further_diets.items()
    diets = {name: HardDiet(diet.bans, diet.marks, diet.enabled) for name, diet in further}
    return read_lexicon(workspace.overrides, diets)


def current_lexicon() -> Lexicon:
    """That of the workspace around the working directory, or else the built-in one."""
    return load_lexicon(top_around(Path.cwd()))


def current_limits() -> Limits:
    """The soft diets' limits in the workspace around the working directory, or else ours."""
    top = top_around(Path.cwd())
    return PIPELINE.at(top).settings.nutrition if top else DEFAULT
