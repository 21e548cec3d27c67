"""The Rule baseline for critiques in the coarse vocabulary, where one term covers many foods."""

from collections.abc import Sequence
from itertools import chain

import polars as pl

from recipedata.editors.rules.steps import add_to_steps, pattern_of, rewrite_steps
from recipedata.food.coarse import coarse_terms
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.canonical import CanonicalRecipe, mentions
from recipedata.recipe.items import read_items
from recipedata.recipe.request import Recipe, Request


def edit_coarse(
    requests: Sequence[Request], vocabulary: pl.DataFrame, lexicon: Lexicon
) -> list[Recipe]:
    asked = [[*r.recipe.ingredients, *r.add, *r.remove] for r in requests]
    items = read_items(pl.Series(asked, dtype=pl.List(pl.String)), (), lexicon)

    def foods(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(sorted({food for name in names for food in items[name].foods}))

    recipes = [request.recipe for request in requests]
    bases = [CanonicalRecipe(r.title, foods(r.ingredients), tuple(r.steps)) for r in recipes]
    named = {m.ingredient for base in bases for m in chain(*mentions(base, lexicon))}
    term_of = coarse_terms(named, vocabulary)

    def edit(request: Request, edited: CanonicalRecipe) -> Recipe:
        def outcome(food: str) -> str | None:
            goes = food in foods(request.remove) or term_of.get(food) in request.remove
            return None if goes else food

        if request.remove:
            edited = rewrite_steps(edited, outcome, lexicon, pattern_of(request.remove))
        for term in request.add:
            edited = add_to_steps(edited, foods([term]) or (term,), term.replace("_", " "), lexicon)
        kept = [term for term in request.recipe.ingredients if term not in request.remove]
        return Recipe(edited.title, [*kept, *request.add], list(filter(None, edited.steps)))

    return list(map(edit, requests, bases))
