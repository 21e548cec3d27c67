"""What an editor is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.tables.declaration import TEXT, TEXTS


@dataclass(frozen=True)
class Recipe:
    """`ingredients` are names, or lines with their amounts."""

    title: str
    ingredients: Sequence[str]
    steps: Sequence[str]
    #: The rest of a user's file, such as a description. It is neither edited nor compared.
    notes: Sequence[str] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for part in ("ingredients", "steps", "notes"):
            given = getattr(self, part)
            texts = tuple(given) if isinstance(given, Iterable) else (given,)
            if isinstance(given, str) or not all(isinstance(text, str) for text in texts):
                raise RecipeDataError(
                    f"The {part} of {self.title!r} must be a list of strings, not {given!r:.80}."
                )
            object.__setattr__(self, part, texts)


@dataclass(frozen=True)
class Request:
    """A recipe and what to make of it. A pair asks for one diet, a critique for one food."""

    recipe: Recipe
    diets: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


#: Edits a batch, and gives a recipe for each request, in order.
Editor: TypeAlias = Callable[[Sequence[Request]], Iterable[Recipe]]


def copy(requests: Sequence[Request]) -> list[Recipe]:
    """The editor that changes nothing."""
    return [request.recipe for request in requests]


def predict(editor: Editor, examples: pl.DataFrame | Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    """An editor's predictions for rows of `pairs` or `critiques`. It is never shown a target."""
    rows = examples.to_dicts() if isinstance(examples, pl.DataFrame) else list(examples)
    key = "critique_id" if rows and "critique_id" in rows[0] else "pair_id"
    try:
        ids, requests = [row[key] for row in rows], list(map(request_of, rows))
    except (KeyError, TypeError) as error:
        raise RecipeDataError(
            "The examples must be the rows of one split of `pairs` or `critiques`, with all "
            "their columns, as in load_dataset(RELEASE, 'pairs', split='test')."
        ) from error
    edited = list(editor(requests))
    if len(edited) != len(requests) or not all(isinstance(one, Recipe) for one in edited):
        raise RecipeDataError(
            f"The editor must give one Recipe for each of its {len(requests):,} requests. "
            f"It gave {len(edited):,} of {sorted({type(one).__name__ for one in edited})}."
        )
    columns = [ids, [list(r.ingredients) for r in edited], [list(r.steps) for r in edited]]
    return pl.DataFrame(columns, {key: TEXT, "ingredients": TEXTS, "steps": TEXTS}, orient="col")


def request_of(row: Mapping[str, Any]) -> Request:
    """What a row of `pairs` or `critiques` asks for, with its ingredients as names."""
    if "critique_id" not in row:
        base = Recipe(row["base_title"], row["base_ingredients"], row["base_steps"])
        return Request(base, diets=(row["diet"],))
    recipe, food = Recipe(row["title"], row["ingredients"], row["steps"]), (row["ingredient"],)
    return Request(recipe, add=food) if row["action"] == "add" else Request(recipe, remove=food)
