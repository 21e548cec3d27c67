"""Turns conditions into the reason codes that tables give for a rejected row."""

import polars as pl


def first_true(**conditions: pl.Expr) -> pl.Expr:
    """For each row, the name of the first condition that is true, or null if none is."""
    return pl.coalesce(pl.when(holds).then(pl.lit(name)) for name, holds in conditions.items())
