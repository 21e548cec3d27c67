"""Recipes as sparse matrices, with a column for each purchase: a food as a shop sells it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recipedata.food.lexicon import Lexicon

Matrix: TypeAlias = "csr_array[np.float32, tuple[int, int]]"
Rows: TypeAlias = NDArray[np.uint32]
Numbers: TypeAlias = NDArray[np.floating[Any] | np.integer[Any]]

#: What a food counts as when its line gives no weight: about a tablespoon.
UNWEIGHED_GRAMS = 15


def matrix_of(entries: pl.DataFrame, shape: tuple[int, int]) -> Matrix:
    """From a `row`, a `column` and a `value` for each entry. Repeated entries are added up."""
    row, column = (entries[axis].cast(pl.Int32).to_numpy() for axis in ("row", "column"))
    return csr_array((entries["value"].cast(pl.Float32).to_numpy(), (row, column)), shape=shape)


def ones(matrix: Matrix) -> Matrix:
    """1 wherever the matrix has an entry."""
    data = np.ones(matrix.nnz, np.float32)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def ratio(part: Numbers, whole: Numbers) -> Numbers:
    """`part / whole`, or 0 where `whole` is 0."""
    return np.divide(part, whole, out=np.zeros(len(whole)), where=whole > 0)


def names_in(matrix: Matrix, columns: pl.Series) -> pl.Series:
    """For each row, the names of the columns in which it has an entry, in their order."""
    matrix = matrix.sorted_indices()
    names = columns.gather(matrix.indices).to_arrow()
    return pl.Series(pa.LargeListArray.from_arrays(matrix.indptr, names))


class Sides(NamedTuple):
    """The purchases of some pairs, a row for each pair. An entry is a weight in grams."""

    base: Matrix
    target: Matrix

    def shared(self) -> Matrix:
        return ones(self.base.multiply(self.target).tocsr())

    def rows(self, chosen: pl.Series) -> "Sides":
        return Sides(self.base[chosen.to_numpy()], self.target[chosen.to_numpy()])

    def overlap(self) -> Numbers:
        base, target, shared = (np.diff(m.indptr) for m in (*self, self.shared()))
        return ratio(shared, base + target - shared)


@dataclass(frozen=True)
class Baskets:
    """Each recipe's purchases. Of a line's alternatives, one is chosen for each pair."""

    purchases: pl.Series
    #: The grams of the purchases whose lines offer no alternative.
    firm: Matrix
    #: The `row`, `column`, `value` and `choice` of each alternative, in the lines' order.
    open: pl.DataFrame
    #: The `column` of each ingredient's `name`.
    columns: pl.DataFrame

    @classmethod
    def of(cls, recipes: pl.DataFrame, lexicon: Lexicon) -> Self:
        """From the `ingredients`, `choices` and `weights` of the table `contents`."""
        entries = (
            recipes.select(
                name=pl.col("ingredients").cast(pl.List(pl.Categorical)),
                choice="choices",
                value="weights",
            )
            .with_row_index("row")
            .explode("name", "choice", "value")
            .drop_nulls("name")
        )
        names = entries["name"].unique()
        bought = pl.Series(list(map(lexicon.purchase, names)), dtype=pl.String)
        columns = pl.DataFrame({"name": names, "column": bought.rank("dense") - 1})
        entries = entries.join(columns, on="name", maintain_order="left").select(
            "row", "column", "choice", pl.col("value").replace(0, UNWEIGHED_GRAMS)
        )
        purchases = bought.unique().sort()
        firm = matrix_of(entries.filter(choice=0), (len(recipes), len(purchases)))
        return cls(purchases, firm, entries.remove(choice=0), columns)

    def as_bought(self, recipes: pl.DataFrame) -> Self:
        """Removes the `ingredients` that `as_bought` lacks, which a cook on the diet leaves out."""
        named, bought = pl.col("ingredients"), pl.col("as_bought")
        gone = (
            recipes.select(named, bought)
            # `set_difference` panics on a chunk that the filter has emptied.
            .rechunk()
            .with_row_index("row")
            .filter(bought.list.len() < named.list.len())
            .select("row", name=named.list.set_difference(bought))
            .explode("name")
            .cast({"name": pl.Categorical})
            .join(self.columns, on="name")
            .select("row", "column", value=1)
            .unique()
        )
        firm = self.firm - self.firm.multiply(matrix_of(gone, self.firm.shape))
        open_ = self.open.join(gone, on=["row", "column"], how="anti", maintain_order="left")
        return replace(self, firm=firm.tocsr(), open=open_)

    def all_named(self) -> Matrix:
        """Every recipe, with all of its alternatives."""
        return (self.firm + matrix_of(self.open, self.firm.shape)).tocsr()

    def beside(self, targets: Self, base: pl.Series, target: pl.Series) -> Sides:
        """The purchases of these `base` rows and of those `target` rows, pair by pair.

        Of a line's alternatives, it takes one that the other side has, or else the first.
        """
        offered = targets._choices(target)
        firm = targets.firm[target.to_numpy()]
        on_offer = firm + matrix_of(offered, firm.shape)
        bases = _settled(self.firm[base.to_numpy()], self._choices(base), on_offer)
        return Sides(bases, _settled(firm, offered, bases))

    def names(self, matrix: Matrix) -> pl.Series:
        """Each row's purchases, sorted."""
        return names_in(matrix, self.purchases)

    def _choices(self, rows: pl.Series) -> pl.DataFrame:
        """The alternatives of these rows, numbered by their place among them."""
        first, last = (self.open["row"].search_sorted(rows, side) for side in ("left", "right"))
        places = pl.select(at=pl.int_ranges(first, last)).with_row_index("row")
        places = places.filter(last > first).explode("at")
        return self.open[places["at"]].with_columns(places["row"])


def _settled(firm: Matrix, choices: pl.DataFrame, other: Matrix) -> Matrix:
    if choices.is_empty():
        return firm
    is_shared = other[choices["row"].to_numpy(), choices["column"].to_numpy()] > 0
    preferred = pl.concat([choices.filter(is_shared), choices])
    chosen = preferred.unique(["row", "choice"], keep="first")
    return (firm + matrix_of(chosen, firm.shape)).tocsr()
