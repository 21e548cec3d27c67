"""Find the foods that a recipe's steps and title speak of."""

from recipedata.ingredients.mentions.steps import find_mentions, unlisted_foods
from recipedata.ingredients.mentions.titles import may_name_banned, title_foods

__all__ = ["find_mentions", "may_name_banned", "title_foods", "unlisted_foods"]
