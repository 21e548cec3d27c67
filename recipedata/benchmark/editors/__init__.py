"""Editors: the interface that all of them share, the baselines, and the safety filter."""

from recipedata.benchmark.editors.interface import Editor, Recipe, Request, predict
from recipedata.benchmark.editors.safety import SafetyFilter

__all__ = ["Editor", "Recipe", "Request", "SafetyFilter", "predict"]
