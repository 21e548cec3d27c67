"""Scores an editor's predictions with SHARE's and RecipeCrit's metrics: see docs/evaluation.md.

`scoring.evaluate` reads the `predictions` and the `release`, and matches them by id. `pairs` and
`critiques` compare each prediction with its example, `metrics` turns that into scores,
`statistics` adds intervals, and `table` prints the result.
"""

from recipedata.evaluation.scoring import evaluate

__all__ = ["evaluate"]
