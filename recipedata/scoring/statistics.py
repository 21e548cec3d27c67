"""Means, their intervals and the paired test. Whole dishes are resampled, never single pairs.

Pairs of one dish share recipes and score alike, so resampling pairs would give intervals that
are too narrow.
"""

import math

import numpy as np
import polars as pl
from numpy.typing import NDArray

RESAMPLES = 2000
SEED = 0
#: Resamples that are drawn at a time. All at once would fill the memory on a large split.
_BATCH = 100
_PERCENTILES = (2.5, 97.5)
_DIGITS = 6


def rounded(value: float | None) -> float | None:
    """Few enough digits to be the same on every machine, and never a negative zero."""
    return None if value is None else round(float(value), _DIGITS) + 0.0


def mean(scores: pl.Series) -> float | None:
    """Of the examples that have a score. polars' own sum would vary with the thread count."""
    values = scores.drop_nulls()
    return rounded(math.fsum(values) / len(values)) if len(values) else None


def interval(scores: pl.Series, dishes: pl.Series) -> list[float | None] | None:
    """The mean's 95% percentile bootstrap interval. One dish gives none."""
    sums, counts = _by_dish(scores, dishes)
    if len(sums) < 2:
        return None
    # Unlike numpy's newer generators, this one gives the same numbers in every version.
    random = np.random.RandomState(SEED)
    resampled = []
    for _ in range(RESAMPLES // _BATCH):
        drawn = random.randint(len(sums), size=(_BATCH, len(sums)), dtype=np.int32)
        resampled.append(sums[drawn].sum(axis=1) / counts[drawn].sum(axis=1))
    return [rounded(end) for end in np.percentile(np.concatenate(resampled), _PERCENTILES)]


def p_value(differences: pl.Series, dishes: pl.Series) -> float | None:
    """How often swapping the two systems on a random half of the dishes gives as large a gap."""
    sums, _ = _by_dish(differences, dishes)
    if not len(sums):
        return None
    random = np.random.RandomState(SEED)
    observed = abs(sums.sum()) - 1e-9  # A tie must not turn on the order of a sum.
    as_large = 0
    for _ in range(RESAMPLES // _BATCH):
        signs = 2 * random.randint(2, size=(_BATCH, len(sums)), dtype=np.int32) - 1
        as_large += int(np.count_nonzero(abs((signs * sums).sum(axis=1)) >= observed))
    return rounded((as_large + 1) / (RESAMPLES + 1))


def _by_dish(scores: pl.Series, dishes: pl.Series) -> tuple[NDArray[np.floating], NDArray[np.intp]]:
    """The sum and the count of each dish's scores."""
    numbers = dishes.filter(scores.is_not_null()).rank("dense").to_numpy().astype(np.intp) - 1
    sums = np.bincount(numbers, weights=scores.drop_nulls().to_numpy())
    return sums.astype(np.float64), np.bincount(numbers)
