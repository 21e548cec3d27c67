"""Recipe editors: their `interface`, the baselines, the `safety` filter and `edit`.

The baselines (`rule`, `coarse_rule`, `retrieval`, `consensus`) edit recipes whose ingredients are
names. The last two search `neighbours`, and `fitting` gives steps to any new list. Steps are
rewritten through `steps`, which calls `rewording`, which calls `excision`.
`user_recipe.edit` applies the same rules to a recipe as written, with `lines`, `user_steps` (which
leaves what `doubts` finds), `conversion`, `estimate`, `feasibility` and `caveats`.
"""

from recipedata.editing.answers import parse_recipe
from recipedata.editing.interface import Editor, Recipe, Request, predict
from recipedata.editing.safety import SafetyFilter
from recipedata.editing.user_recipe import edit

__all__ = ["Editor", "Recipe", "Request", "SafetyFilter", "edit", "parse_recipe", "predict"]
