"""Reads the drawn recipes: whether each makes a real critique, and which steps a removal masks."""

from collections.abc import Iterator
from itertools import chain, islice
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

BATCH = 25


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
    for (action,), some in drawn.filter(ingredient=term).group_by("action", maintain_order=True):
        # Reading steps is slow, so the spares are read only until there are enough.
        batches = some.join(recipes, on="id", maintain_order="left").iter_slices(BATCH)
        found = (_critiques(batch, term, action, lexicon, members) for batch in batches)
        rows += islice(chain.from_iterable(found), per_action)
    return (
        pl.DataFrame(rows, schema=CRITIQUES.schema)
        .with_columns(vocabulary=pl.lit("fine" if members is None else "coarse"))
        .with_columns(critique_id=stable_id("c", "recipe_id", "vocabulary", "ingredient", "action"))
    )


def _critiques(
    texts: pl.DataFrame, term: str, action: str, lexicon: Lexicon, members: Members
) -> Iterator[Row]:
    """One for each recipe that the request would change.

    It must not have in any form what it is asked to add. What it is asked to remove must be in a
    step, and be more than one of a line's alternatives.
    """
    texts = texts.with_columns(steps=sentences(pl.col("steps")))
    if action == "add":
        written = texts.select(pl.concat_list("title", "lines", "steps")).to_series().to_list()
        texts = texts.remove(pl.Series([any(_says(t, term) for t in some) for some in written]))
    read = [
        ParsedRecipe.of_foods(title, foods, steps, lexicon)
        for title, foods, steps in texts.select("title", "ingredients", "steps").iter_rows()
    ]
    listed = texts["ingredients"].explode().drop_nulls().unique()
    kinds = {name: lexicon.kinds(name) for name in listed if name in lexicon}
    named = {mention.ingredient for parsed in read for mention in parsed.mentions()}
    meant = _foods_of_term(term, named.union(listed, *kinds.values()), members)

    for recipe, parsed in zip(texts.iter_rows(named=True), read, strict=True):
        foods_by_step = ({mention.ingredient for mention in step.foods} for step in parsed.steps)
        masked = {at for at, foods in enumerate(foods_by_step) if foods & meant}
        if action == "add":
            has_kind = any(meant & kinds.get(name, set()) for name in recipe["ingredients"])
            if masked or has_kind:
                continue
        else:
            if members is not None or not masked:
                # A coarse entry covers every food with its word, and the lexicon may lack the food.
                masked |= {at for at, step in enumerate(recipe["steps"]) if _says(step, term)}
            foods = zip(recipe["ingredients"], recipe["choices"], strict=True)
            choices = [choice for name, choice in foods if name in meant]
            if not masked or (choices and all(choices)):
                continue
        yield (
            recipe
            | {"recipe_id": recipe["id"], "ingredient": term, "action": action}
            | {"ingredients": recipe["terms"], "masked_steps": sorted(masked)}
        )


def _foods_of_term(term: str, names: set[str], members: Members) -> set[str]:
    """The canonical ingredients that the critiques' vocabulary calls by the term."""
    if members is None:
        return {term}
    return {name for name, c in coarse_names(names).items() if coarse_entry(c, members) == term}


def _says(text: str, term: str) -> bool:
    """Whether the text has the term's words, in the singular or the plural."""
    return f" {' '.join(key(term.replace('_', ' ')))} " in f" {' '.join(key(text))} "
