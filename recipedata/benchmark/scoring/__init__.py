"""SHARE's and RecipeCrit's metrics. docs/evaluation.md defines each."""

from recipedata.benchmark.scoring.critiques import score_critiques
from recipedata.benchmark.scoring.pairs import score_pairs

__all__ = ["score_critiques", "score_pairs"]
