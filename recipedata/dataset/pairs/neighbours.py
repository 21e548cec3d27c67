"""Finds, for each base, the targets of the same dish whose purchases are most like its own.

Recipes are sorted by their dish's last word, and compared only within blocks of that order. So the
cost follows the number of recipes and not its square. A word with more recipes than a block holds
is cut where the words before it differ, which keeps the carrot cakes together.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import hstack

from recipedata.dataset.pairs.baskets import Matrix, Rows, ones
from recipedata.dataset.pairs.dishes import head_of
from recipedata.dataset.pairs.profiles import Profiles, Vector, rarity
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.tables.running import in_threads

#: The least likeness that is worth scoring.
MIN_LIKENESS = 0.3
TARGETS_PER_BASE = 6
#: Blocks shrink as a corpus grows, to keep to about this many comparisons.
COMPARISONS = 300_000_000
#: Rare dishes share a block of about the least size.
MIN_BLOCK, MAX_BLOCK = 256, 4096

_NEAR = pl.Schema({"base": pl.UInt32(), "target": pl.UInt32(), "likeness": pl.Float32()})

#: Which recipes may be a base for a diet, and which a target.
Roles = tuple[NDArray[np.bool_], NDArray[np.bool_]]


def nearest_targets(
    dishes: pl.Series, profiles: Profiles, diets: Mapping[str, Roles]
) -> dict[str, pl.DataFrame]:
    """For each diet, the rows of each `base` and of each `target` that is among its nearest.

    Their `likeness` is the IoU of their purchases and name words, each weighted by its rarity.
    What a hard diet bans is left out.
    """
    recipes = dishes.to_frame("dish").with_row_index().with_columns(head=head_of(pl.col("dish")))
    heads = recipes["head"].rank("dense").fill_null(0).to_numpy()
    order = recipes.drop_nulls().sort("head", pl.col("dish").str.reverse(), "index")["index"]
    features = hstack([ones(profiles.baskets.all_named()), profiles.words], "csr")
    weights = rarity(features)
    sizes = {}
    for diet in diets:
        banned = profiles.where(profiles.lexicon.breaks, diet) * (diet not in SOFT_DIETS)
        sizes[diet] = features @ (weights * (1 - np.pad(banned, (0, profiles.words.shape[1]))))

    def within(rows: Rows) -> list[pl.DataFrame]:
        shared = _shared(features[rows], weights) * (heads[rows][:, None] == heads[rows])
        np.fill_diagonal(shared, 0)
        found = []
        for diet, roles in diets.items():
            bases, targets = (np.flatnonzero(role[rows]) for role in roles)
            both, size = shared[bases][:, targets], sizes[diet][rows]
            likeness = both / (size[bases, None] + size[targets] - both).clip(min=1)
            base, target = _best(likeness)
            columns = [rows[bases[base]], rows[targets[target]], likeness[base, target]]
            found.append(pl.DataFrame(columns, _NEAR, orient="col"))
        return found

    blocks = in_threads(within, _blocks(order.to_numpy(), heads))
    return {
        diet: pl.concat(
            [pl.DataFrame(schema=_NEAR), *(block[at] for block in blocks)], rechunk=True
        )
        for at, diet in enumerate(diets)
    }


def _blocks(order: Rows, heads: Rows) -> Iterator[Rows]:
    """Cuts the sorted rows into blocks, where possible at a change of the dish's last word."""
    most = min(max(COMPARISONS // max(len(order), 1), MIN_BLOCK), MAX_BLOCK)
    changes = np.flatnonzero(np.diff(heads[order])) + 1
    start = 0
    for end, following in pairwise([*changes.tolist(), len(order), len(order) + MIN_BLOCK + 1]):
        if following - start > MIN_BLOCK and end > start:
            yield from np.array_split(order[start:end], -((start - end) // most))
            start = end


def _shared(block: Matrix, weights: Vector) -> Vector:
    """For each two rows, the total weight of the columns that both have."""
    repeated = np.flatnonzero(np.bincount(block.indices, minlength=block.shape[1]) > 1)
    common = block[:, repeated]
    shared: Vector = common @ np.ascontiguousarray((common.toarray() * weights[repeated]).T)
    return shared


def _best(likeness: Vector) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row and column of each row's largest values that reach `MIN_LIKENESS`."""
    rows, columns = np.nonzero(likeness >= MIN_LIKENESS)
    ranked = np.lexsort((-likeness[rows, columns], rows))
    best = ranked[np.arange(len(rows)) - np.searchsorted(rows, rows) < TARGETS_PER_BASE]
    return rows[best], columns[best]
