"""Finds HowToKB's files in a workspace: the articles, the language resources and the releases."""

from pathlib import Path

from recipedata.dataset.sources.files import locate
from recipedata.engine.pipeline import Workspace
from recipedata.engine.workspace.folder import top_around
from recipedata.errors import RecipeDataError
from recipedata.howto.language.resources import Language
from recipedata.howto.pipeline import PIPELINE
from recipedata.howto.settings import HowToSettings


def input_files(workspace: Workspace[HowToSettings], corpus: str) -> dict[str, list[Path]]:
    articles = locate(workspace.source_paths(corpus))
    return {"articles": articles, "language": language_of(workspace).checked().files}


def check(workspace: Workspace[HowToSettings]) -> None:
    if not workspace.settings.corpora:
        raise RecipeDataError(
            "howto/params.yaml names no corpus. Give it wikiHow's articles or any recipes, "
            "as in `corpora: {demo: {path: demo/wikihow}}`."
        )


def language_of(workspace: Workspace[HowToSettings]) -> Language:
    paths = (workspace.settings.language.parser, workspace.settings.language.wordnet)
    return Language.at(*(workspace.resolve(path) if path else None for path in paths))


def current_language() -> Language:
    """Where the workspace's settings say that the resources are, or else the user's cache."""
    top = top_around(Path.cwd())
    return (
        language_of(PIPELINE.at(top)) if top and PIPELINE.at(top).root.is_dir() else Language.at()
    )


def built_releases() -> list[Path]:
    """The HowToKB releases of the workspace around the working directory."""
    workspace = PIPELINE.at()
    if built := [f for f in map(workspace.release, workspace.settings.corpora) if f.is_dir()]:
        return built
    raise RecipeDataError(f"HowToKB is not built yet. Run `dvc repro` in {workspace.root}.")
