"""How alike two sets are."""

import polars as pl


def overlap(left: pl.Series, right: pl.Series) -> pl.Series:
    """The intersection over union of lists without repeats, row by row; 0 if both are empty."""
    shared = left.list.set_intersection(right).list.len()
    return (shared / (left.list.len() + right.list.len() - shared)).fill_nan(0.0)
