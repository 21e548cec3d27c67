"""How alike two sets are."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array


def overlap(left: pl.Series, right: pl.Series) -> pl.Series:
    """The intersection over union of lists without repeats, row by row; 0 if both are empty."""
    # Sparse rows are intersected several times faster than polars' lists.
    both = pl.concat([left, right]).to_physical().to_arrow()
    members = both.values.dictionary_encode()
    sets = csr_array(
        (np.ones(len(members), bool), members.indices.to_numpy(), both.offsets.to_numpy()),
        shape=(len(both), len(members.dictionary)),
    )
    shared = pl.Series(np.diff(sets[: len(left)].multiply(sets[len(left) :]).tocsr().indptr))
    return (shared / (left.list.len() + right.list.len() - shared)).fill_nan(0.0)
