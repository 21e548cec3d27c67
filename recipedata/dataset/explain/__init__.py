"""Tells how a build treated one recipe or one ingredient."""

from recipedata.dataset.explain.ingredient import explain_ingredient, find_ingredients
from recipedata.dataset.explain.recipe import explain_recipe
from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.engine.report.build import last_build
from recipedata.errors import RecipeDataError
from recipedata.files.terminal import indented


def explanation(workspace: Workspace[Settings], subject: str, corpus: str | None) -> str:
    """The subject is a recipe's id in any of the corpora, or else an ingredient."""
    subject, corpora = subject.strip(), workspace.settings.corpora
    built = [name for name in corpora if workspace.release(name).exists()]
    names = built if corpus is None else [workspace.corpus(corpus)]
    if not names:
        raise RecipeDataError("No corpus is built yet. Run `dvc repro`.")
    builds = [last_build(workspace, name) for name in names]

    notes = [note for build in builds for note in explain_recipe(build, subject)]
    if not notes:
        ingredients = find_ingredients(builds, subject)
        notes = [explain_ingredient(builds, name) for name in ingredients]
    return "\n\n".join("\n".join(indented(note)) for note in notes)
