"""Reads an ingredient line into its foods, their verdicts, its amount and its weight.

`reader` runs the parts in this order. `skeleton` strips the text to what decides its foods.
`scanner`, `clauses`, `phrases` and `grammar` find those foods, and `judgement` gives the verdicts.
`cues` and `weighing` give the grams. The result is a `Line`.
"""

from recipedata.recipe.lines.line import Line
from recipedata.recipe.lines.reader import read_line, read_lines, read_names, read_names_or_lines
from recipedata.recipe.lines.records import parse, read_table

__all__ = [
    "Line",
    "parse",
    "read_line",
    "read_lines",
    "read_names",
    "read_names_or_lines",
    "read_table",
]
