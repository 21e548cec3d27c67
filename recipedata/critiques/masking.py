"""Reads the drawn recipes: which steps a removal masks, and whether an addition is new."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import polars as pl

from recipedata.hashing import stable_id
from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.lexicon.stems import key
from recipedata.ingredients.mentions import find_mentions
from recipedata.normalize.sentences import sentences
from recipedata.schemas.released import CRITIQUES
from recipedata.vocabulary.coarse import coarse_entry, coarse_names, members_of

Row = dict[str, Any]
Members = dict[str, str] | None
"""The coarse vocabulary's, or None for the fine."""

BATCH = 25


def write_critiques(
    drawn: pl.DataFrame,
    recipes: pl.DataFrame,
    lexicon: Lexicon,
    coarse: pl.DataFrame | None,
    per_action: int,
) -> pl.DataFrame:
    """The critiques, in the `coarse` vocabulary if one is given and otherwise in the fine.

    `recipes` are the drawn ones, with their text, their `ingredients` and their `terms`.
    """
    texts = recipes.with_columns(steps=sentences(pl.col("steps")))
    rows: list[Row] = []
    members = None if coarse is None else members_of(coarse)
    for (term, action), some in drawn.group_by("ingredient", "action", maintain_order=True):
        # Reading steps is slow, so the spares are read only until there are enough.
        batches = some.join(texts, on="id", maintain_order="left").iter_slices(BATCH)
        found = (_critiques(batch, term, action, lexicon, members) for batch in batches)
        rows += islice(chain.from_iterable(found), per_action)
    return (
        pl.DataFrame(rows, schema=CRITIQUES.schema)
        .with_columns(vocabulary=pl.lit("fine" if coarse is None else "coarse"))
        .with_columns(critique_id=stable_id("c", "recipe_id", "vocabulary", "ingredient", "action"))
    )


def _critiques(
    texts: pl.DataFrame, term: str, action: str, lexicon: Lexicon, members: Members
) -> Iterator[Row]:
    """One for each recipe, unless it already has in some form what it is asked to add."""
    if action == "add":
        written = texts.select(pl.concat_list("title", "lines", "steps")).to_series().to_list()
        texts = texts.remove(pl.Series([any(_says(t, term) for t in some) for some in written]))
    mentions = find_mentions(texts, lexicon)
    listed = texts["ingredients"].explode().drop_nulls().unique()
    kinds = {name: lexicon.kinds(name) for name in listed if name in lexicon}
    meant = _foods_of_term(term, set(mentions["ingredient"]).union(*kinds.values()), members)
    naming = mentions.filter(pl.col("ingredient").is_in(meant))
    steps_naming = dict(naming.group_by("id").agg("step").iter_rows())

    for recipe in texts.iter_rows(named=True):
        masked = set(steps_naming.get(recipe["id"], ()))
        if action == "add":
            has_kind = any(meant & kinds.get(name, set()) for name in recipe["ingredients"])
            if masked or has_kind:
                continue
        elif members is not None or not masked:
            # A coarse entry covers every food with its word, and the lexicon may not know the food.
            masked |= {at for at, step in enumerate(recipe["steps"]) if _says(step, term)}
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
