"""Tells the user how to install what the models need."""

from importlib.util import find_spec

from recipedata.errors import RecipeDataError

LIBRARIES = ("torch", "accelerate", "safetensors", "tokenizers", "transformers")


def require_extra() -> None:
    if missing := [name for name in LIBRARIES if find_spec(name) is None]:
        raise RecipeDataError(
            f"The models need the extra `models`, as {', '.join(missing)} cannot be imported. In a "
            "clone of recipedata, run `uv sync --extra models` or `pip install '.[models]'`."
        )
