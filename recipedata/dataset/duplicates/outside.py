"""Finds the copies that an outside corpus has in ours, which is read a shard at a time."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from recipedata.dataset.duplicates.copies import COMPARED, confirm
from recipedata.dataset.duplicates.minhash import Sketches, agree, signatures
from recipedata.dataset.settings.build import Duplicates
from recipedata.tables.declaration import NUMBER, TEXT
from recipedata.tables.running import in_threads, slices

#: A recipe is compared with at most this many that share a band key. Each band picks other ones.
PER_BUCKET = 16
SIGNED_AT_ONCE = 25_000
MATCHES = {"id": TEXT, "recipe_id": TEXT, "similarity": NUMBER}


def find_outside_copies(
    theirs: pl.DataFrame, ours: Iterable[pl.LazyFrame], least: Duplicates
) -> pl.DataFrame:
    """Each outside `id` with the `recipe_id` of each copy in ours, the most similar first.

    Both sides have an `id`, and all that is `COMPARED` but `source`. Ours may bring their
    signatures.
    """
    found = [pl.DataFrame(schema=MATCHES)]
    index = _Index(theirs) if len(theirs) else None
    for shard in (shard.collect() for shard in ours):
        if index and len(shard):
            found.append(_confirmed(index.likely(shard, least), theirs, shard, least))
    matches = pl.concat(found).with_columns(pl.col("similarity").round(3))
    return matches.sort("id", -pl.col("similarity"), "recipe_id")


class _Index:
    """The outside recipes by their keys. Those with equal signatures are entered once."""

    def __init__(self, recipes: pl.DataFrame) -> None:
        signed = pl.concat(map(signatures, slices(recipes, SIGNED_AT_ONCE))).with_row_index("left")
        distinct = signed.group_by(pl.exclude("id", "left"), maintain_order=True).agg("left")
        self._rows, self._sketches = distinct["left"], Sketches(distinct)
        bands = self._sketches.bands() + self._sketches.step_bands()
        self._orders = [np.lexsort((bands[n - 1], band)) for n, band in enumerate(bands)]
        self._keys = [band[order] for band, order in zip(bands, self._orders, strict=True)]

    def likely(self, recipes: pl.DataFrame, least: Duplicates) -> pl.DataFrame:
        """Likely copies, as row numbers: `left` in the outside recipes and `right` in these."""
        is_signed = "step_signature" in recipes.columns
        mine, asked = self._sketches, Sketches(recipes if is_signed else signatures(recipes))
        bands, floor = asked.bands() + asked.step_bands(), least.min_similarity

        def in_band(n: int) -> pl.DataFrame:
            start, end = (self._keys[n].searchsorted(bands[n], side) for side in ("left", "right"))
            sizes = np.minimum(end - start, PER_BUCKET)
            right = np.repeat(np.arange(len(sizes)), sizes)
            within_bucket = np.arange(len(right)) - (sizes.cumsum() - sizes)[right]
            left = self._orders[n][start[right] + within_bucket]
            alike = agree(mine.both[left], asked.both[right], floor)
            alike |= agree(mine.steps[left], asked.steps[right], floor)
            return pl.DataFrame({"left": left[alike], "right": right[alike]})

        pairs = pl.concat(in_threads(in_band, range(len(bands)))).unique()
        every = pairs.with_columns(left=self._rows[pairs["left"]])
        return every.explode("left", empty_as_null=False)


def _confirmed(
    likely: pl.DataFrame, theirs: pl.DataFrame, ours: pl.DataFrame, least: Duplicates
) -> pl.DataFrame:
    sides = {"left": theirs, "right": ours}
    involved = [
        rows[likely[side].unique().sort()].with_columns(source=pl.lit(side)).select("id", *COMPARED)
        for side, rows in sides.items()
    ]
    place = (pl.all().rank("dense") - 1).cast(pl.UInt32)
    renumbered = likely.select(place).with_columns(pl.col("right") + len(involved[0]))
    copies = confirm(renumbered, (both := pl.concat(involved)).lazy(), least)
    return copies.select(
        "similarity", id=both["id"][copies["left"]], recipe_id=both["id"][copies["right"]]
    ).select(*MATCHES)
