"""Read and check an editor's predictions, from a file, dictionaries or a data frame."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from ftfy.fixes import fix_surrogates

from recipedata.errors import RecipeDataError
from recipedata.files.documents import parse_json, read_values, shape_of
from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.formats.answers import parse_recipe
from recipedata.recipe.lines.reader import MAX_LINE_LENGTH
from recipedata.recipe.outcomes import Outcome, settled
from recipedata.recipe.request import Recipe
from recipedata.scoring.tasks import REQUESTS, TASKS

#: The field in which `predict` and `edit` record how they made a prediction.
MADE_WITH = "made_with"

MAX_INGREDIENTS = 500
MAX_STEPS = 1_000
MAX_STEP_CHARACTERS = 50_000

_MAX_PROBLEMS = 10
_EXAMPLE = '{"pair_id": "...", "ingredients": ["flour"], "steps": ["Sift the flour."]}'

#: A path, dictionaries, or a data frame of polars or pandas.
Given = str | os.PathLike[str] | Iterable[Any]


class Predictions(NamedTuple):
    #: What messages call them.
    source: str
    key: str
    rows: pl.DataFrame
    #: The ids whose `text` holds no recipe that can be read. Their lists and steps are empty.
    unread: list[str]
    #: How each id's request ended.
    outcomes: dict[str, Outcome]
    #: The hashes of the releases that they say they were made for.
    releases: set[str]
    #: The most repairs that any says its model was allowed.
    repairs: int
    #: The part of the edit score with which their editor says that it chose them.
    chooses_with: str | None


def read_predictions(given: Given, name: str, lexicon: Lexicon) -> Predictions:
    """`name` is what messages call predictions that come from no file."""
    if isinstance(given, str | os.PathLike):
        name, records = str(given), _records(Path(given))
    else:
        records = ((f"item {number}", record) for number, record in enumerate(_items(given)))
    key, rows, problems, unread = None, [], [], []
    outcomes, releases, repairs, part = {}, set(), 0, None
    for place, record in records:
        try:
            key = _key(record, key)
            parts = _from_text(record, lexicon) if _is_text(record) else record
            rows.append(row := _row(parts, key))
            if is_unread := _is_text(record) and not row[1]:
                unread.append(row[0])
            outcome = _outcome(record)
            outcomes[row[0]] = settled(outcome, not is_unread) if _is_text(record) else outcome
            releases.update(_releases(record))
            repairs = max(repairs, _repairs(record))
            part = part or _chooses_with(record)
        except ValueError as error:
            problems.append(f"  {place} {error}")
            if len(problems) == _MAX_PROBLEMS:
                problems.append("  The rest was not checked.")
                break
    if problems:
        advice = f"A prediction is one line, such as {_EXAMPLE}"
        raise RecipeDataError("\n".join([f"{name} cannot be scored:", *problems, advice]))
    if key is None:
        raise RecipeDataError(f"{name} is empty. Give one prediction for each example.")
    texts = pl.List(pl.String)
    schema = pl.Schema({key: pl.String(), "ingredients": texts, "steps": texts})
    frame = pl.DataFrame(rows, schema=schema, orient="row")
    return Predictions(name, key, frame, unread, outcomes, releases, repairs, part)


def recipe_in(text: str, lexicon: Lexicon) -> Recipe:
    """The recipe in a model's text, or an empty one if it has none or one that is past a limit."""
    with suppress(RecipeDataError):
        return within_limits(parse_recipe(fix_surrogates(text), lexicon=lexicon))
    return Recipe("", [], [])


def within_limits(recipe: Recipe) -> Recipe:
    """The recipe, or an empty one if it is past a limit."""
    with suppress(ValueError):
        _check_size(recipe.ingredients, recipe.steps)
        return recipe
    return Recipe("", [], [])


def _items(given: Any) -> Any:
    """A frame's rows. Iterating over the frame itself would give its columns."""
    if isinstance(given, pl.DataFrame):
        return given.iter_rows(named=True)
    # Importing pandas to recognise its frames would slow every start.
    return given.to_dict("records") if hasattr(given, "itertuples") else given


def _records(path: Path) -> Iterator[tuple[str, object]]:
    if not path.is_file():
        raise RecipeDataError(f"{path} is not a file. Give the path of a JSON Lines file.")
    source = Source(str(path), path)
    if not source.head().strip():
        return
    if shape_of(source, None) == "array":
        for number, value in enumerate(read_values(source, None, "array"), 1):
            yield f"record {number}", value
        return
    for number, line in enumerate(source.lines(None), 1):
        if line.strip():
            yield f"line {number}", _decoded(line)


def _decoded(line: str) -> object:
    try:
        return parse_json(line)
    except (ValueError, RecursionError) as error:
        return error


def _key(record: Any, expected: str | None) -> str:
    if isinstance(record, json.JSONDecodeError):
        raise ValueError(f"is not valid JSON at character {record.pos + 1}: {record.msg}.")
    if isinstance(record, RecordError | ValueError | RecursionError):
        raise ValueError("is not valid JSON.")
    if not isinstance(record, Mapping):
        raise ValueError("is not an object.")
    keys = [task.key for task in TASKS.values() if record.get(task.key) is not None]
    # Beside another id, a `request_id` is a server's.
    keys = [key for key in keys if key != REQUESTS.key] or keys
    if len(keys) != 1:
        raise ValueError("must have either a pair_id or a critique_id or a request_id.")
    if expected not in (None, keys[0]):
        raise ValueError(f"has a {keys[0]} after a {expected}. Score each task by itself.")
    return keys[0]


def _is_text(record: Any) -> bool:
    return record.get("ingredients") is None and isinstance(record.get("text"), str)


def _from_text(record: Any, lexicon: Lexicon) -> dict[str, Any]:
    recipe = recipe_in(record["text"], lexicon)
    return {**record, "ingredients": recipe.ingredients, "steps": recipe.steps}


def _outcome(record: Any) -> Outcome:
    """A user's own file may have no `outcome`, or one that means something else."""
    said = record.get("outcome") if _is_text(record) or record.get(MADE_WITH) else None
    return Outcome(said) if isinstance(said, str) and said in list(Outcome) else Outcome.answered


def _releases(record: Any) -> list[str]:
    match record.get(MADE_WITH):
        case {"release": str(digest)}:
            return [digest]
    return []


def _repairs(record: Any) -> int:
    match record.get(MADE_WITH):
        # A data frame may have made a float of it.
        case {"repairs": int(count) | float(count)} if 0 < count < inf:
            return int(count)
    return 0


def _chooses_with(record: Any) -> str | None:
    match record.get(MADE_WITH):
        case {"chooses_with": str(part)}:
            return part
    return None


def _row(record: Any, key: str) -> tuple[str, list[str], list[str]]:
    if not isinstance(record[key], str):
        raise ValueError(f"has a {key} that is not a string.")
    # Many models write all their steps as one text.
    steps = [record["steps"]] if isinstance(record.get("steps"), str) else record.get("steps")
    ingredients, steps = _texts(record.get("ingredients"), "ingredients"), _texts(steps, "steps")
    _check_size(ingredients, steps)
    return fix_surrogates(record[key]), ingredients, steps


def _check_size(ingredients: Sequence[str], steps: Sequence[str]) -> None:
    for size, limit, what in (
        (len(ingredients), MAX_INGREDIENTS, "ingredients"),
        (max(map(len, ingredients), default=0), MAX_LINE_LENGTH, "characters in one ingredient"),
        (len(steps), MAX_STEPS, "steps"),
        (sum(map(len, steps)), MAX_STEP_CHARACTERS, "characters of steps"),
    ):
        if size > limit:
            raise ValueError(f"has {size:,} {what}, and the limit is {limit:,}. Cut it short.")


def _texts(value: Any, field: str) -> list[str]:
    # pandas gives a list column's cells as arrays.
    texts = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise ValueError(f"must have `{field}` as a list of strings, which may be empty.")
    # A decoder that stops in the middle of an emoji leaves half of it, which polars refuses.
    return [fix_surrogates(text) for text in texts]
