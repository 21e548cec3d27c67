"""What an explanation is made from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import polars as pl

from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.tables.declaration import Table

SHOWN = 5


class Tables(NamedTuple):
    """One corpus's build."""

    workspace: Workspace[Settings]
    corpus: str

    def scan(self, table: Table) -> pl.LazyFrame:
        return self.workspace.scan(self.corpus, table.name)

    def rows(self, table: Table, *conditions: pl.Expr, **values: str) -> list[dict[str, Any]]:
        return self.scan(table).filter(*conditions, **values).collect().to_dicts()


def first_few(lines: Iterable[str], total: int) -> list[str]:
    shown = [line for line, _ in zip(lines, range(SHOWN), strict=False)]
    return shown + ([f"... and {total - SHOWN:,} more"] if total > SHOWN else [])
