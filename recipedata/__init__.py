"""Build, validate, version and publish the datasets behind recipe editing.

The names exported here are the public Python interface. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from recipedata.errors import RecipeDataError

if TYPE_CHECKING:
    from recipedata.dataset.lexicon import load_lexicon
    from recipedata.editors.answer import Editor
    from recipedata.editors.edit import edit
    from recipedata.editors.predicting import predict
    from recipedata.editors.safety import SafetyFilter
    from recipedata.editors.trained.folder import load_editor
    from recipedata.howto.lookup import expand_query
    from recipedata.recipe.formats.answers import parse_recipe
    from recipedata.recipe.labels import label
    from recipedata.recipe.lines import parse
    from recipedata.recipe.request import Recipe, Request
    from recipedata.scoring.evaluation import evaluate

__all__ = [
    "Editor",
    "Recipe",
    "RecipeDataError",
    "Request",
    "SafetyFilter",
    "edit",
    "evaluate",
    "expand_query",
    "label",
    "load_editor",
    "load_lexicon",
    "parse",
    "parse_recipe",
    "predict",
]

# Loaded on first use, so that the command starts at once.
_HOMES = {
    "Editor": "editors.answer",
    "Recipe": "recipe.request",
    "Request": "recipe.request",
    "SafetyFilter": "editors.safety",
    "edit": "editors.edit",
    "evaluate": "scoring.evaluation",
    "expand_query": "howto.lookup",
    "label": "recipe.labels",
    "load_editor": "editors.trained.folder",
    "load_lexicon": "dataset.lexicon",
    "parse": "recipe.lines",
    "parse_recipe": "recipe.formats.answers",
    "predict": "editors.predicting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
