"""Reads a recipe's steps and title: their sentences, foods, actions, times and temperatures.

`step` reads one recipe. `unlisted` applies the same reader to a table, for a build.
"""

from recipedata.recipe.steps.mentions import Mention, is_accounted_for
from recipedata.recipe.steps.step import CACHED_RECIPES, Sentence, Step, read_steps
from recipedata.recipe.steps.titles import foods_in_title, may_name_banned, title_foods
from recipedata.recipe.steps.unlisted import unlisted_foods

__all__ = [
    "CACHED_RECIPES",
    "Mention",
    "Sentence",
    "Step",
    "foods_in_title",
    "is_accounted_for",
    "may_name_banned",
    "read_steps",
    "title_foods",
    "unlisted_foods",
]
