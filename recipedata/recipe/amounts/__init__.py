"""Reads and writes the amounts, units and preparation of ingredient lines.

tokens → slashes → phrases    → totals      → table
outline  repairs   quantities   their sums    columns
"""

from recipedata.recipe.amounts.slashes import has_lost_slashes
from recipedata.recipe.amounts.table import read_amounts
from recipedata.recipe.amounts.totals import Amount
from recipedata.recipe.amounts.units import convert
from recipedata.recipe.amounts.writing import LeadingAmount, leading_amount, write_amount

__all__ = [
    "Amount",
    "LeadingAmount",
    "convert",
    "has_lost_slashes",
    "leading_amount",
    "read_amounts",
    "write_amount",
]
