"""SHARE's Rule: replace each food that breaks a diet, or else remove it, in list and steps."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from recipedata.diets import SOFT_DIETS
from recipedata.editing.dish import Dish
from recipedata.editing.interface import Recipe, Request
from recipedata.editing.steps import add_to_steps, rewrite_steps
from recipedata.editing.substitutions.fitness import offends
from recipedata.editing.substitutions.rules import Rulebook
from recipedata.ingredients.lexicon import Lexicon


class Fate(NamedTuple):
    """What becomes of a food: `new` is itself if it stays, and None if it goes."""

    new: str | None
    note: str | None = None


class RuleEditor:
    """Edits recipes whose ingredients are canonical names."""

    def __init__(self, rulebook: Rulebook, lexicon: Lexicon) -> None:
        self._rulebook, self._lexicon = rulebook, lexicon
        self.fate = cache(self._fate)

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        # One base is in several pairs.
        return list(map(cache(self._edit), requests))

    def _fate(self, food: str, diets: tuple[str, ...]) -> Fate:
        """Each diet in turn has its say on what the last one left. A soft diet removes nothing.

        The hard ones have a second say, as seitan for beef does not suit one who avoids gluten.
        """
        hard = [diet for diet in diets if diet not in SOFT_DIETS]
        fate = Fate(name := food)
        for diet in (*hard, *hard, *(diet for diet in diets if diet not in hard)):
            if diet not in hard or offends(name, diet, self._lexicon):
                found = self._rulebook.substitute(name, diet)
                if found and (diet in hard or not self._breaks(found.name, hard)):
                    fate = Fate(name := found.name, found.note)
        return Fate(None) if self._breaks(name, hard) else fate

    def _breaks(self, food: str, diets: Sequence[str]) -> bool:
        return any(offends(food, diet, self._lexicon) for diet in diets)

    def _edit(self, request: Request) -> Recipe:
        def fate(food: str) -> str | None:
            return None if food in request.remove else self.fate(food, request.diets).new

        recipe = request.recipe
        dish = Dish(recipe.title, tuple(sorted(set(recipe.ingredients))), tuple(recipe.steps))
        if request.diets or request.remove:
            dish = rewrite_steps(dish, fate, self._lexicon)
        for food in request.add:
            dish = add_to_steps(dish, [food], food, self._lexicon)
        foods = dict.fromkeys([*filter(None, map(fate, recipe.ingredients)), *request.add])
        return Recipe(recipe.title, list(foods), list(filter(None, dish.steps)))
