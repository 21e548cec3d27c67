"""Operations on sparse matrices whose rows are sets of foods or words, with or without weights."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from recipedata.dataset.pairs.baskets import Matrix, Numbers, matrix_of


def lists(rows: Iterable[Iterable[str]]) -> pl.Series:
    return pl.Series(list(map(list, rows)), dtype=pl.List(pl.String))


def sets(rows: pl.Series, columns: list[str] | None = None) -> Matrix:
    """1 for each member of a list that is one of the columns. By default, all members are."""
    if columns is None:
        columns = rows.explode().drop_nulls().unique().sort().to_list()
    entries = rows.to_frame("column").with_row_index("row").explode("column")
    known = pl.col("column").cast(pl.Enum(columns), strict=False).to_physical()
    entries = entries.with_columns(known, value=1).drop_nulls()
    return matrix_of(entries, (len(rows), len(columns))).sign()


def totals(matrix: Matrix) -> Numbers:
    """The sum of each row."""
    return np.asarray(matrix @ np.ones(matrix.shape[1], np.float32))


def shares(matrix: Matrix) -> Matrix:
    """Each entry's share of its row."""
    return times(matrix, 1 / np.repeat(totals(matrix), np.diff(matrix.indptr)))


def weighted(matrix: Matrix, weights: Numbers) -> Matrix:
    """Each entry times its column's weight."""
    return times(matrix, weights[matrix.indices])


def outside(matrix: Matrix, other: Matrix) -> Matrix:
    """The entries where the other matrix has none."""
    return (matrix - matrix.multiply(other.sign())).tocsr()


def sharing(old: Matrix, new: Matrix, jobs: Matrix) -> Matrix:
    """Those of the new foods that share one of their `jobs` with an old food in their row."""
    return in_surplus(new, old, jobs)


def in_surplus(matrix: Matrix, balance: Matrix, groups: Matrix) -> Matrix:
    """The entries that are in one of the `groups` over which their row's `balance` is positive."""
    surplus = (balance @ groups).tocsr()
    surplus = times(surplus, surplus.data > 0)
    # Entry by entry, as listing every member of each row's groups is many times slower.
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return times(matrix, totals(surplus[rows].multiply(groups[matrix.indices])) > 0)


def times(matrix: Matrix, factors: Numbers | NDArray[np.bool_]) -> Matrix:
    """Each entry times its own factor, in the order in which they are stored."""
    product = matrix.copy()
    product.data *= factors
    product.eliminate_zeros()
    return product
