"""Reads and writes the amounts, units and preparation of ingredient lines.

`separators` tells thousands from decimals, `tokens` picks out the words that bear on an amount,
`slashes` repairs damaged fractions, `phrases` finds each quantity with its unit, and `totals` adds
them up.
"""

from recipedata.recipe.amounts.slashes import has_lost_slashes
from recipedata.recipe.amounts.totals import Amount
from recipedata.recipe.amounts.units import convert
from recipedata.recipe.amounts.writing import LeadingAmount, leading_amount, write_amount

__all__ = [
    "Amount",
    "LeadingAmount",
    "convert",
    "has_lost_slashes",
    "leading_amount",
    "write_amount",
]
