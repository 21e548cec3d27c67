"""The lexicon with a workspace's overrides and further diets."""

from functools import lru_cache
from pathlib import Path

from recipedata.dataset.pipeline import PIPELINE
from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.engine.workspace.folder import top_around
from recipedata.food.lexicon import HardDiet, Lexicon, load_lexicon


@lru_cache(maxsize=2)
def lexicon_of(workspace: Workspace[Settings], every_diet: bool = False) -> Lexicon:
    """With the diets that are built, or with `every_diet` those that are switched off too."""
    settings = workspace.settings
    further = settings.further_diets if every_diet else settings.enabled_diets
    diets = {name: HardDiet(diet.bans, diet.marks) for name, diet in further.items()}
    return load_lexicon(workspace.overrides, diets)


def current_lexicon(every_diet: bool = False) -> Lexicon | None:
    """That of the workspace around the working directory, if there is one."""
    top = top_around(Path.cwd())
    return lexicon_of(PIPELINE.at(top), every_diet) if top else None
