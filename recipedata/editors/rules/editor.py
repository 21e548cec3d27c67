"""SHARE's Rule: replace each food that breaks a diet, or else remove it, in list and steps."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from recipedata.editors.rules.steps import add_to_steps, rewrite_steps
from recipedata.food.lexicon import Lexicon, Rulebook
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.canonical import CanonicalRecipe
from recipedata.recipe.request import Recipe, Request


class Outcome(NamedTuple):
    """What becomes of a food: `new` is itself if it stays, and None if it goes."""

    new: str | None
    note: str | None = None


class RuleEditor:
    """Edits recipes whose ingredients are canonical names."""

    def __init__(self, rulebook: Rulebook, lexicon: Lexicon) -> None:
        self._rulebook, self._lexicon = rulebook, lexicon
        self.outcome = cache(self._outcome)

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        # One base is in several pairs.
        return list(map(cache(self._edit), requests))

    def _outcome(self, food: str, diets: tuple[str, ...]) -> Outcome:
        """Applies the diets in order, each to the result of the last. A soft one removes nothing.

        Hard diets are applied twice, as one's substitute may break another: seitan has gluten.
        """
        hard = [diet for diet in diets if diet not in SOFT_DIETS]
        result = Outcome(name := food)
        for diet in (*hard, *hard, *(diet for diet in diets if diet not in hard)):
            if diet not in hard or self._lexicon.breaks(name, diet):
                found = self._rulebook.substitute(name, diet)
                if found and (diet in hard or not self._breaks(found.name, hard)):
                    result = Outcome(name := found.name, found.note)
        return Outcome(None) if self._breaks(name, hard) else result

    def _breaks(self, food: str, diets: Sequence[str]) -> bool:
        return any(self._lexicon.breaks(food, diet) for diet in diets)

    def _edit(self, request: Request) -> Recipe:
        def outcome(food: str) -> str | None:
            return None if food in request.remove else self.outcome(food, request.diets).new

        recipe = request.recipe
        edited = CanonicalRecipe.of(recipe.title, recipe.ingredients, recipe.steps)
        if request.diets or request.remove:
            edited = rewrite_steps(edited, outcome, self._lexicon)
        for food in request.add:
            edited = add_to_steps(edited, [food], food, self._lexicon)
        foods = dict.fromkeys([*filter(None, map(outcome, recipe.ingredients)), *request.add])
        return Recipe(recipe.title, list(foods), list(filter(None, edited.steps)))
