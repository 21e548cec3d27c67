"""A recipe as text, and a request to edit one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from recipedata.errors import RecipeDataError


@dataclass(frozen=True)
class Recipe:
    """`ingredients` are names, or lines with their amounts."""

    title: str
    ingredients: Sequence[str]
    steps: Sequence[str]
    #: The rest of a user's file, such as a description. It is neither edited nor compared.
    notes: Sequence[str] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.title, str):
            raise RecipeDataError(f"A recipe's title must be a string, not {self.title!r:.80}.")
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
    #: The list as its author wrote it, with amounts, if `recipe` has only the foods' names.
    lines: tuple[str, ...] = ()

    @property
    def written(self) -> Recipe:
        """The recipe with its lines as they were written, as far as they are known."""
        return replace(self.recipe, ingredients=self.lines) if self.lines else self.recipe


def request_of(row: Mapping[str, Any]) -> Request:
    """What a row of `pairs` or `critiques` asks for."""
    side = "" if "critique_id" in row else "base_"
    recipe = Recipe(row[f"{side}title"], row[f"{side}ingredients"], row[f"{side}steps"])
    request = Request(recipe, lines=tuple(row.get(f"{side}lines") or ()))
    if side:
        return replace(request, diets=(row["diet"],))
    food = (row["ingredient"],)
    return replace(request, add=food) if row["action"] == "add" else replace(request, remove=food)
