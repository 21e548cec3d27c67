"""Edits a user's own recipe with a model, and gives the caveats that the rules would."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from recipedata.editors.caveats import CaveatFinder
from recipedata.editors.edit import MAX_LINES, Change, Edit
from recipedata.editors.rules.lines import Line
from recipedata.editors.rules.removal import Removal
from recipedata.errors import RecipeDataError
from recipedata.files.terminal import plain
from recipedata.food.lexicon import Lexicon, built_in_lexicon, diet_names
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.canonical import CanonicalRecipe, mentions
from recipedata.recipe.formats.recipe_file import read_recipe
from recipedata.recipe.nutrition import estimate
from recipedata.recipe.request import Editor, Request

_BY_A_MODEL = (
    "A model made this edit. It may drop what the dish needs, and steps that it writes "
    "may have wrong times and temperatures. Compare it with the original before you cook."
)


def edit_with(
    editor: Editor,
    file: Path,
    diet: Sequence[str],
    add: Sequence[str],
    remove: Sequence[str],
    lexicon: Lexicon | None,
) -> Edit:
    lexicon = (lexicon or built_in_lexicon()).with_every_diet
    recipe = read_recipe(file)
    if len(recipe.ingredients) > MAX_LINES:
        raise RecipeDataError(f"{file} has over {MAX_LINES} ingredient lines. Give one recipe.")
    diets = diet_names(_split(diet), [*lexicon.diets, *SOFT_DIETS])
    removals = [Removal(name, lexicon) for name in _split(remove)]
    if not (diets or add or removals):
        raise RecipeDataError("Say what to change: give a diet, or a food to add or to remove.")

    def outcome(food: str) -> str | None:
        return None if any(removal.covers(food) for removal in removals) else food

    # "Cheese" stands for every cheese that the recipe has.
    covered = [f for f in _foods(Line.read_all(recipe.ingredients, lexicon)) if not outcome(f)]
    removed = tuple(covered or (removal.name for removal in removals))
    (edited,) = editor([Request(recipe, diets, tuple(add), removed)])
    if not edited.ingredients:
        said = "".join(f" It said: {plain(note):.300}" for note in edited.notes)
        raise RecipeDataError(f"The model gave no recipe.{said}")

    lines = Line.read_all(edited.ingredients, lexicon)
    result = CanonicalRecipe.of(recipe.title, _foods(lines), edited.steps)
    check = CaveatFinder(diets, removals, outcome, lexicon.rulebook, lexicon)
    used = {mention.ingredient for step in mentions(result, lexicon) for mention in step}
    new = [line.text for line in lines if line.text not in recipe.ingredients and not line.amounts]
    lacking = [f for f in _foods(Line.read_all(add, lexicon)) if f not in result.foods]
    caveats = [
        *(f"The list has {f}, which was to be removed." for f in result.foods if not outcome(f)),
        *(f"The model did not add {food}." for food in lacking),
        *["The model gave no steps."] * (not edited.steps),
        *check.unrecognised((line, line.text) for line in lines),
        *check.uncertain_foods(result),
        *check.doubtful_lines(lines),
        *check.banned_words(result, "A step"),
        *check.banned_words(result._replace(steps=tuple(recipe.notes)), "A note"),
        *_naming("The model gives no amount for", new),
        *_naming("No step uses", [food for food in result.foods if food not in used]),
        *_naming("The steps name what the list lacks:", sorted(used.difference(result.foods))),
        _BY_A_MODEL,
    ]
    changes = (
        *_changes("ingredient", recipe.ingredients, edited.ingredients),
        *_changes("step", recipe.steps, edited.steps),
    )
    nutrition = estimate(recipe.ingredients, edited.ingredients, lexicon)
    with_notes = replace(edited, notes=recipe.notes)
    return Edit(with_notes, changes, tuple(dict.fromkeys(caveats)), nutrition)


def _split(given: Sequence[str]) -> list[str]:
    return [one.strip() for text in given for one in text.split(",") if one.strip()]


def _foods(lines: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(food for line in lines for food in line.foods))


def _naming(opening: str, foods: Sequence[str]) -> list[str]:
    return [f"{opening} {', '.join(foods)}."] if foods else []


def _changes(
    part: Literal["ingredient", "step"], before: Sequence[str], after: Sequence[str]
) -> Iterator[Change]:
    yield from (Change(part, text, None) for text in before if text not in after)
    yield from (Change(part, None, text) for text in after if text not in before)
