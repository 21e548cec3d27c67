"""Find the foods that a recipe's steps and title speak of."""

from recipedata.ingredients.mentions.recipe import is_accounted_for
from recipedata.ingredients.mentions.steps import find_mentions, unlisted_foods
from recipedata.ingredients.mentions.titles import may_name_banned, title_foods

__all__ = ["find_mentions", "is_accounted_for", "may_name_banned", "title_foods", "unlisted_foods"]
