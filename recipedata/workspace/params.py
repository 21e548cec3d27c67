"""Reads and edits `params.yaml`, with the YAML parser that DVC reads it with."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from recipedata.errors import RecipeDataError
from recipedata.settings import FORMAT, Settings
from recipedata.workspace.atomic import replace_file


def load_settings(path: Path) -> Settings:
    return _checked(_parse(path, YAML(typ="safe")), path)


@contextmanager
def editing(path: Path) -> Iterator[dict[str, Any]]:
    """Yields the settings as a dict, and saves them with their comments if they are still valid."""
    yaml = YAML()
    yaml.width = 4096
    yaml.preserve_quotes = True
    params = _parse(path, yaml)
    yield params
    _checked(params, path)
    text = StringIO()
    yaml.dump(params, text)
    replace_file(path, text.getvalue())


def _parse(path: Path, yaml: YAML) -> dict[str, Any]:
    try:
        params = yaml.load(path)
    except YAMLError as error:
        raise RecipeDataError(f"{path.name} is not valid YAML: {error}") from error
    if not isinstance(params, dict):
        raise RecipeDataError(f"{path.name} holds no settings. Restore it from git.")
    return params


def _checked(params: dict[str, Any], path: Path) -> Settings:
    if isinstance(version := params.get("format"), int) and version > FORMAT:
        raise RecipeDataError(
            f"{path.name} has format {version}, and this recipedata reads up to {FORMAT}. "
            "Install a newer recipedata."
        )
    try:
        return Settings.model_validate(params)
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem)}" for problem in error.errors())
        raise RecipeDataError(f"{path.name} needs correcting:{problems}") from error


def _describe(problem: ErrorDetails) -> str:
    where = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    message = problem["msg"].removeprefix("Value error, ")
    if not isinstance(problem["input"], dict):
        message += f" (it is {problem['input']!r})"
    return f"{where}: {message}" if where else message
