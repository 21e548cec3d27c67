"""`Table` and `Column`, which declare a table's schema, key and description."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)

TEXT = pl.String()
TEXTS = pl.List(pl.String)
COUNT = pl.UInt32()
NUMBER = pl.Float64()
FLAG = pl.Boolean()

PARTITIONS = ("train", "validation", "test")


class Column(NamedTuple):
    dtype: pl.DataType
    description: str
    refers_to: "Table | None" = None
    """The table that must have this column's value as its key."""


@dataclass(frozen=True, eq=False)
class Table:
    """A table's declaration, which the writer, the checks and the dataset card all use."""

    name: str
    stage: str
    description: str
    key: tuple[str, ...]
    columns: Mapping[str, Column]
    open_ended: bool = False
    """Whether settings add columns after the declared ones."""

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({name: column.dtype for name, column in self.columns.items()})

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def conform(self, frame: Frame) -> Frame:
        """The declared columns, in order and with their types, so that none is ever guessed."""
        declared = [pl.col(name).cast(column.dtype) for name, column in self.columns.items()]
        further = [pl.exclude(*self.columns)] if self.open_ended else []
        return frame.select(*declared, *further)
