"""Find the foods that a recipe's steps and title speak of."""

from recipedata.recipe.steps.mentions import is_accounted_for
from recipedata.recipe.steps.table import find_mentions, unlisted_foods
from recipedata.recipe.steps.titles import may_name_banned, title_foods

__all__ = ["find_mentions", "is_accounted_for", "may_name_banned", "title_foods", "unlisted_foods"]
