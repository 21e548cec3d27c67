"""Every table of the recipes' pipeline."""

from recipedata.schemas import Table, build, released

TABLES = [t for module in (build, released) for t in vars(module).values() if isinstance(t, Table)]
