"""Every table of the recipes' pipeline."""

from recipedata.dataset.schemas import build, released
from recipedata.tables.declaration import Table

TABLES = [t for module in (build, released) for t in vars(module).values() if isinstance(t, Table)]
