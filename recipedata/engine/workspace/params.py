"""Reads and edits `params.yaml`, with the YAML parser that DVC reads it with."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from recipedata.engine.settings import FORMAT
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file

Model = TypeVar("Model", bound=BaseModel)


@contextmanager
def editing(path: Path, model: type[BaseModel]) -> Iterator[dict[str, Any]]:
    """Yields the settings as a dict, and saves them with their comments if they are still valid."""
    params = parse(path)
    yield params
    check(params, path, model)
    replace_file(path, dumped(params))


def round_trip() -> YAML:
    """A parser and writer that keeps comments, quotes and the order of keys."""
    yaml = YAML()
    yaml.width = 4096
    yaml.preserve_quotes = True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dumped(document: object) -> str:
    text = StringIO()
    round_trip().dump(document, text)
    return text.getvalue()


def parse(path: Path, yaml: YAML | None = None) -> dict[str, Any]:
    try:
        params = (yaml or round_trip()).load(path)
    except FileNotFoundError as error:
        raise RecipeDataError(f"{path} is missing. `recipedata upgrade` adds it.") from error
    except YAMLError as error:
        raise RecipeDataError(f"{_shown(path)} is not valid YAML: {error}") from error
    if not isinstance(params, dict):
        raise RecipeDataError(f"{_shown(path)} holds no settings. Restore it from git.")
    return params


def refuse_newer(params: dict[str, Any], path: Path) -> None:
    if isinstance(version := params.get("format"), int) and version > FORMAT:
        raise RecipeDataError(
            f"{path.name} has format {version}, and this recipedata reads up to {FORMAT}. "
            "Install a newer recipedata."
        )


def check(params: dict[str, Any], path: Path, model: type[Model]) -> Model:
    refuse_newer(params, path)
    if isinstance(version := params.get("format"), int) and version < FORMAT:
        raise RecipeDataError(f"{path.name} has format {version}. Run `recipedata upgrade`.")
    try:
        return model.model_validate(params)
    except ValidationError as error:
        problems = "".join(f"\n  {describe(problem)}" for problem in error.errors())
        if any(problem["type"] == "missing" for problem in error.errors()):
            problems += "\n`recipedata upgrade` adds the settings that are missing."
        raise RecipeDataError(f"{_shown(path)} needs correcting:{problems}") from error


def _shown(path: Path) -> str:
    """The file's path from the top of the workspace, for a message."""
    return (
        f"{path.parent.name}/{path.name}" if (path.parents[1] / path.name).exists() else path.name
    )


def describe(problem: ErrorDetails) -> str:
    where = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    message = problem["msg"].removeprefix("Value error, ")
    if not isinstance(problem["input"], dict):
        message += f" (it is {problem['input']!r})"
    return f"{where}: {message}" if where else message
