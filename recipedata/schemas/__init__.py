"""Each table's columns, keys and descriptions, declared once."""

from recipedata.schemas.table import Table

__all__ = ["Table"]
