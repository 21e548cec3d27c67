"""How alike two sets are."""

import polars as pl


def overlap(left: str, right: str) -> pl.Expr:
    """The intersection over union of two list columns without repeats; 0 if both are empty."""
    shared = pl.col(left).list.set_intersection(right).list.len()
    either = pl.col(left).list.len() + pl.col(right).list.len() - shared
    return (shared / either).fill_nan(0.0)
