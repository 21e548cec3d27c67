"""Reads the drawn recipes: which steps a removal masks, and whether an addition is new."""

from collections.abc import Mapping

import polars as pl

from recipedata.hashing import stable_id
from recipedata.ingredients import Lexicon
from recipedata.ingredients.mentions import find_mentions
from recipedata.ingredients.words import key
from recipedata.normalize.sentences import sentences
from recipedata.schemas.released import CRITIQUES
from recipedata.vocabulary.coarse import coarse_entries, coarse_name


def write_critiques(
    drawn: pl.DataFrame,
    recipes: pl.LazyFrame,
    lexicon: Lexicon,
    coarse: pl.DataFrame | None,
    per_action: int,
) -> pl.DataFrame:
    """The critiques, in the `coarse` vocabulary if one is given and otherwise in the fine."""
    texts = (
        recipes.select("id", "title", "lines", "ingredients", "terms", "steps")
        .filter(pl.col("id").is_in(drawn["id"].implode()))
        .collect()
        .with_columns(steps=sentences(pl.col("steps")))
    )
    mentions = find_mentions(texts, lexicon)
    names = pl.concat([mentions["ingredient"], texts["ingredients"].explode()]).unique()
    term_of = _terms(names, coarse)
    steps_naming: dict[tuple[str, str | None], set[int]] = {}
    for recipe, step, name in mentions.select("id", "step", "ingredient").iter_rows():
        steps_naming.setdefault((recipe, term_of.get(name)), set()).add(step)
    recipe_of = {recipe["id"]: recipe for recipe in texts.iter_rows(named=True)}

    rows = []
    for (term, action), some in drawn.group_by("ingredient", "action", maintain_order=True):
        found = []
        for recipe in map(recipe_of.__getitem__, some["id"]):
            masked = steps_naming.get((recipe["id"], term), set())
            if action == "add":
                written = (recipe["title"], *recipe["lines"], *recipe["steps"])
                kinds = (k for n in recipe["ingredients"] if n in lexicon for k in lexicon.kinds(n))
                if (
                    masked
                    or term in map(term_of.get, kinds)
                    or any(_says(t, term) for t in written)
                ):
                    continue
            elif coarse is not None or not masked:
                # A coarse entry is all that has its word, and the lexicon may not know the food.
                masked = masked | {i for i, s in enumerate(recipe["steps"]) if _says(s, term)}
            found.append(
                recipe
                | {"recipe_id": recipe["id"], "ingredient": term, "action": action}
                | {"ingredients": recipe["terms"], "masked_steps": sorted(masked)}
            )
            if len(found) == per_action:
                break
        rows += found
    return (
        pl.DataFrame(rows, schema=CRITIQUES.schema)
        .with_columns(vocabulary=pl.lit("fine" if coarse is None else "coarse"))
        .with_columns(critique_id=stable_id("c", "recipe_id", "vocabulary", "ingredient", "action"))
    )


def _terms(names: pl.Series, coarse: pl.DataFrame | None) -> Mapping[str, str]:
    """What the critiques' vocabulary calls each canonical ingredient."""
    if coarse is None:
        return {name: name for name in names}
    folded = pl.select(coarse_name(pl.lit(names))).to_series()
    entry_of = coarse_entries(folded, coarse)
    return {name: entry_of[f] for name, f in zip(names, folded, strict=True) if f in entry_of}


def _says(text: str, term: str) -> bool:
    """Whether the text has the term's words, in the singular or the plural."""
    return f" {' '.join(key(term.replace('_', ' ')))} " in f" {' '.join(key(text))} "
