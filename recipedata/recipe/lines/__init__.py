"""Reads ingredient lines into lexicon entries and verdicts.

skeleton → scanner → clauses → phrases → grammar → judgement → reader
text       tokens    groups    foods     choices   verdicts    a table
"""

from recipedata.recipe.lines.reader import parse, read_lines

__all__ = ["parse", "read_lines"]
