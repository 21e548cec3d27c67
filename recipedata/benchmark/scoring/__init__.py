"""SHARE's and RecipeCrit's metrics. docs/evaluation.md defines each.

predictions → matching → items, steps → pairs, critiques → statistics → evaluation → table
read          by id      understood     a row an example   intervals    the result   printed
"""

from recipedata.benchmark.scoring.critiques import score_critiques
from recipedata.benchmark.scoring.evaluation import evaluate
from recipedata.benchmark.scoring.pairs import score_pairs

__all__ = ["evaluate", "score_critiques", "score_pairs"]
