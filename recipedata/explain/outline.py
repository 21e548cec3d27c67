"""What an explanation is made from, and made of."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl

from recipedata.release.markdown import plain
from recipedata.schemas import Table
from recipedata.workspace import Workspace

SHOWN = 5


class Tables(NamedTuple):
    """One corpus's build."""

    workspace: Workspace
    corpus: str

    def scan(self, table: Table) -> pl.LazyFrame:
        return self.workspace.scan(self.corpus, table.name)

    def rows(self, table: Table, *conditions: pl.Expr, **values: str) -> list[dict[str, Any]]:
        return self.scan(table).filter(*conditions, **values).collect().to_dicts()


class Note(NamedTuple):
    text: str
    details: Sequence["Note | str"] = ()


def first_few(lines: Iterable[str], total: int) -> list[str]:
    shown = [line for line, _ in zip(lines, range(SHOWN), strict=False)]
    return shown + ([f"... and {total - SHOWN:,} more"] if total > SHOWN else [])


def indented(note: Note | str) -> Iterator[str]:
    text, details = Note(note) if isinstance(note, str) else note
    yield plain(text)
    yield from (f"  {line}" for detail in details for line in indented(detail))
