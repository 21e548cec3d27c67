"""SHARE's Rule: replace each food that breaks a diet, or else remove it, in list and steps."""

from collections.abc import Sequence
from typing import NamedTuple

from recipedata.benchmark.editors.interface import Recipe, Request
from recipedata.benchmark.editors.steps import add_to_steps, rewrite_steps
from recipedata.benchmark.scoring.steps import Dish
from recipedata.benchmark.substitutions.fitness import offends
from recipedata.benchmark.substitutions.rules import Rulebook
from recipedata.diets import SOFT_DIETS
from recipedata.ingredients import Lexicon


class Fate(NamedTuple):
    """What becomes of a food: `new` is itself if it stays, and None if it goes."""

    new: str | None
    notes: tuple[str, ...] = ()


class RuleEditor:
    """Edits recipes whose ingredients are canonical names."""

    def __init__(self, rulebook: Rulebook, lexicon: Lexicon) -> None:
        self._rulebook, self._lexicon = rulebook, lexicon

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        return list(map(self._edit, requests))

    def fate(self, food: str, request: Request) -> Fate:
        """Each diet in turn has its say on what the last one left. A soft diet removes nothing."""
        name, notes = food, []
        for diet in request.diets:
            is_soft = diet in SOFT_DIETS
            if is_soft or offends(name, diet, self._lexicon):
                found = self._rulebook.substitute(name, diet)
                if found and not (is_soft and self._is_unwanted(found.name, request)):
                    name = found.name
                    notes += filter(None, [found.note])
        if food in request.remove or self._is_unwanted(name, request):
            return Fate(None)
        return Fate(name, tuple(notes))

    def _is_unwanted(self, food: str, request: Request) -> bool:
        hard = (diet for diet in request.diets if diet not in SOFT_DIETS)
        return food in request.remove or any(offends(food, d, self._lexicon) for d in hard)

    def _edit(self, request: Request) -> Recipe:
        def fate(food: str) -> str | None:
            return self.fate(food, request).new

        recipe = request.recipe
        dish = Dish(recipe.title, tuple(sorted(set(recipe.ingredients))), tuple(recipe.steps))
        if request.diets or request.remove:
            dish = rewrite_steps(dish, fate, self._lexicon)
        for food in request.add:
            dish = add_to_steps(dish, food, food, self._lexicon)
        foods = dict.fromkeys([*filter(None, map(fate, recipe.ingredients)), *request.add])
        return Recipe(recipe.title, list(foods), list(filter(None, dish.steps)))
