"""Reads the drawn recipes: whether each makes a real critique, and which steps a removal masks."""

from functools import cache
from itertools import compress, islice
from typing import Any

import polars as pl

from recipedata.dataset.schemas.released import CRITIQUES
from recipedata.food.coarse import coarse_entry, coarse_names
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps.sentences import sentences
from recipedata.tables.hashing import stable_id

Row = dict[str, Any]
Members = dict[str, str] | None
"""The coarse vocabulary's, or None for the fine."""


def write_critiques(
    term: str,
    drawn: pl.DataFrame,
    recipes: pl.DataFrame,
    lexicon: Lexicon,
    members: Members,
    per_action: int,
) -> pl.DataFrame:
    """One ingredient's critiques.

    `recipes` are the drawn ones, with their text, `ingredients`, `choices` and `terms`.
    """
    rows: list[Row] = []
    for _, some in drawn.filter(ingredient=term).group_by("action", maintain_order=True):
        texts = some.join(recipes, on="id", maintain_order="left")
        texts = texts.with_columns(steps=sentences(pl.col("steps")))
        # Reading steps is slow, so the spares are read only until there are enough.
        found = (_critique(one, lexicon, members) for one in texts.to_dicts())
        rows += islice(filter(None, found), per_action)
    return (
        pl.DataFrame(rows, schema=CRITIQUES.schema)
        .with_columns(vocabulary=pl.lit("fine" if members is None else "coarse"))
        .with_columns(critique_id=stable_id("c", "recipe_id", "vocabulary", "ingredient", "action"))
    )


def _critique(recipe: Row, lexicon: Lexicon, members: Members) -> Row | None:
    """The recipe's critique, or None if the request would not change the recipe.

    It must not have in any form what it is asked to add. What it is asked to remove must be in a
    step, and be more than one of a line's alternatives.
    """
    term: str = recipe["ingredient"]

    def is_meant(food: str) -> bool:
        """Whether the critiques' vocabulary calls this canonical ingredient by the term."""
        return term == (food if members is None else coarse_entry(_coarse_name(food), members))

    title, foods, steps = recipe["title"], recipe["ingredients"], recipe["steps"]
    is_addition = recipe["action"] == "add"
    if is_addition and any(_says(text, term) for text in (title, *recipe["lines"], *steps)):
        return None
    read = ParsedRecipe.of_foods(title, foods, steps, lexicon).steps
    masked = {at for at, step in enumerate(read) for one in step.foods if is_meant(one.ingredient)}
    if is_addition:
        kinds = (kind for food in foods if food in lexicon for kind in lexicon.kinds(food))
        if masked or any(map(is_meant, kinds)):
            return None
    else:
        if members is not None or not masked:
            # A coarse entry covers every food with its word, and the lexicon may lack the food.
            masked |= {at for at, step in enumerate(steps) if _says(step, term)}
        choices = list(compress(recipe["choices"], map(is_meant, foods)))
        if not masked or (choices and all(choices)):
            return None
    own = {"recipe_id": recipe["id"], "ingredients": recipe["terms"]}
    return recipe | own | {"masked_steps": sorted(masked)}


@cache
def _coarse_name(food: str) -> str:
    return coarse_names([food])[food]


def _says(text: str, term: str) -> bool:
    """Whether the text has the term's words, in the singular or the plural."""
    return f" {' '.join(key(term.replace('_', ' ')))} " in f" {' '.join(key(text))} "
