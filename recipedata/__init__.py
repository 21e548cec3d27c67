"""Build, validate, version and publish the datasets behind recipe editing.

The names exported here are the public Python interface. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from recipedata.errors import RecipeDataError

if TYPE_CHECKING:
    from recipedata.editing import (
        Editor,
        Recipe,
        Request,
        SafetyFilter,
        edit,
        parse_recipe,
        predict,
    )
    from recipedata.evaluation import evaluate
    from recipedata.howto.lookup import expand_query
    from recipedata.ingredients.parsing import parse
    from recipedata.models.folder import load_editor

__all__ = [
    "Editor",
    "Recipe",
    "RecipeDataError",
    "Request",
    "SafetyFilter",
    "edit",
    "evaluate",
    "expand_query",
    "load_editor",
    "parse",
    "parse_recipe",
    "predict",
]

# Loaded on first use, so that the command starts at once.
_HOMES = {
    **dict.fromkeys(("Editor", "Recipe", "Request", "SafetyFilter", "edit", "predict"), "editing"),
    "parse_recipe": "editing",
    "evaluate": "evaluation",
    "expand_query": "howto.lookup",
    "load_editor": "models.folder",
    "parse": "ingredients.parsing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
