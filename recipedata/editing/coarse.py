"""Adds and removes the coarse vocabulary's terms, each of which stands for many foods."""

from collections.abc import Sequence
from itertools import chain

import polars as pl

from recipedata.editing.coarse_terms import terms
from recipedata.editing.dish import Dish, mentions
from recipedata.editing.interface import Recipe, Request
from recipedata.editing.items import read_items
from recipedata.editing.steps import add_to_steps, pattern_of, rewrite_steps
from recipedata.ingredients.lexicon import Lexicon


def edit_coarse(
    requests: Sequence[Request], vocabulary: pl.DataFrame, lexicon: Lexicon
) -> list[Recipe]:
    asked = [[*r.recipe.ingredients, *r.add, *r.remove] for r in requests]
    items = read_items(pl.Series(asked, dtype=pl.List(pl.String)), (), lexicon)

    def foods(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(sorted({food for name in names for food in items[name].foods}))

    recipes = [request.recipe for request in requests]
    dishes = [Dish(r.title, foods(r.ingredients), tuple(r.steps)) for r in recipes]
    named = {m.ingredient for dish in dishes for m in chain(*mentions(dish, lexicon))}
    term_of = terms(named, vocabulary)

    def edit(request: Request, dish: Dish) -> Recipe:
        def fate(food: str) -> str | None:
            goes = food in foods(request.remove) or term_of.get(food) in request.remove
            return None if goes else food

        if request.remove:
            dish = rewrite_steps(dish, fate, lexicon, pattern_of(request.remove))
        for term in request.add:
            dish = add_to_steps(dish, foods([term]) or (term,), term.replace("_", " "), lexicon)
        kept = [term for term in request.recipe.ingredients if term not in request.remove]
        return Recipe(dish.title, [*kept, *request.add], list(filter(None, dish.steps)))

    return list(map(edit, requests, dishes))
