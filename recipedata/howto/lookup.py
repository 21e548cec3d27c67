"""Finds the releases to ask, and expands a search query with what HowToKB knows of its task."""

from os import PathLike
from pathlib import Path

from recipedata.engine.workspace.folder import find_top
from recipedata.errors import RecipeDataError
from recipedata.howto.inputs import current_language
from recipedata.howto.knowledge import open_knowledge, tasks_asked
from recipedata.howto.pipeline import PIPELINE
from recipedata.release import Release


def expand_query(query: str, release: str | PathLike[str], limit: int = 10) -> list[str]:
    """Phrases to add to a how-to search, the most telling first.

    They are the parent, previous and next tasks, places, times and participants of the query's
    task, in a release of HowToKB such as `howto/release/wikihow`. An unknown task gets none.
    """
    if limit < 0:
        raise RecipeDataError(f"limit is {limit}. Give how many phrases you want.")
    knowledge = open_knowledge(Release(release))
    return knowledge.expansion(tasks_asked(query, current_language().checked()), limit)


def built_releases() -> list[Path]:
    """The HowToKB releases of the workspace around the working directory."""
    workspace = PIPELINE.at(find_top())
    if built := [f for f in map(workspace.release, workspace.settings.corpora) if f.is_dir()]:
        return built
    raise RecipeDataError(f"HowToKB is not built yet. Run `dvc repro` in {workspace.root}.")
