"""Reads and writes the amounts, units and preparation of ingredient lines."""

from recipedata.ingredients.amounts.table import read_amounts
from recipedata.ingredients.amounts.totals import Amount
from recipedata.ingredients.amounts.units import convert

__all__ = ["Amount", "convert", "read_amounts"]
