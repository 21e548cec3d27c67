"""Scores an editor's predictions with the edit score and the papers' metrics: docs/evaluation.md.

`scoring.evaluate` reads the `predictions` and the `examples`, and matches them by id. `pairs` and
`critiques` compare each prediction with its example, `metrics` turns that into scores,
`statistics` adds intervals, and `table` prints the result.

`edit_score` judges an answer to one of the `requests`: its list by `changes` and `reduction`, and
its steps by `method`.
"""

from recipedata.scoring.evaluation import evaluate

__all__ = ["evaluate"]
