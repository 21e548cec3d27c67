"""Editors: the interface that all of them share, the baselines, and the safety filter.

rule, coarse, retrieval → steps → rewording → excision     the baselines, on lists of names
recipe_file → editing → lines, removal, caveats → display   `edit`, on a user's own recipe
"""

from recipedata.editing.interface import Editor, Recipe, Request, predict
from recipedata.editing.safety import SafetyFilter
from recipedata.editing.user_edit import edit

__all__ = ["Editor", "Recipe", "Request", "SafetyFilter", "edit", "predict"]
