"""SHARE's and RecipeCrit's metrics. docs/evaluation.md defines each.

predictions → matching → items, steps → pairs, critiques → statistics → evaluation → table
read          by id      understood     a row an example   intervals    the result   printed
"""

from recipedata.evaluation.critiques import score_critiques
from recipedata.evaluation.pairs import score_pairs
from recipedata.evaluation.scoring import evaluate

__all__ = ["evaluate", "score_critiques", "score_pairs"]
