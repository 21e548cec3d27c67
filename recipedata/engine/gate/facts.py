"""Derived columns that any suite may check: list lengths, repeated keys and references.

Great Expectations sees one flat table. So these are computed here, from the tables as written and
not by the code that made them. A pipeline can add further ones, as its `facts`.
"""

from collections.abc import Callable

import polars as pl

from recipedata.tables.declaration import Table


def with_common_facts(table: Table, scan: Callable[[Table], pl.LazyFrame]) -> pl.LazyFrame:
    rows = scan(table)
    facts = [pl.struct(table.key).is_duplicated().alias("key_repeated")]
    for name, column in table.columns.items():
        if isinstance(column.dtype, pl.List):
            # Great Expectations compares any narrower integers one at a time.
            facts.append(pl.col(name).list.len().cast(pl.Int64).alias(f"{name}_count"))
        if column.refers_to:
            keys = scan(column.refers_to).select(column.refers_to.key).collect().to_series()
            facts.append(among(name, keys).alias(f"{name}_exists"))
            if table.key == (name,) == column.refers_to.key:
                facts.append(_in_order(rows, keys).alias("in_record_order"))
    return rows.with_columns(facts)


def among(column: str | pl.Expr, values: pl.Series) -> pl.Expr:
    value = pl.col(column) if isinstance(column, str) else column
    return value.is_in(values.implode()).fill_null(False)


def _in_order(rows: pl.LazyFrame, keys: pl.Series) -> pl.Expr:
    found = rows.select(keys.name).collect().to_series()
    return pl.lit(found.eq_missing(keys) if len(found) == len(keys) else False)
