"""Each table's columns, keys and descriptions, declared once."""

from recipedata.schemas import build, howto, released
from recipedata.schemas.table import Table

__all__ = ["TABLES", "Table"]

TABLES = {
    table.name: table
    for module in (build, released, howto)
    for table in vars(module).values()
    if isinstance(table, Table)
}
