"""MinHash signatures of a recipe's ingredients and steps, and the pairs that they suggest."""

from itertools import chain

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray
from rensa import RMinHash

from recipedata.tables.hashing import stable_hash
from recipedata.tables.running import collector_paused, in_threads, slices

Signatures = NDArray[np.uint16]
Keys = NDArray[np.uint64]

# A band is two 16-bit slots of each signature, so that its key is one 64-bit word. Copies that
# share all their ingredients and half their word pairs meet in some band 999 times in 1,000.
BANDS = 24
SLOTS = 2 * BANDS
# Within a bucket each recipe is compared with its next few, so a huge bucket costs no more.
NEIGHBOURS = 3
# How far an estimate may fall short of the threshold: about three of its standard errors.
SLACK = 0.15

# The slots pass through Python's integers, and this many stay in the processor's cache.
_SIGNED_AT_ONCE = 1_000
_SIGNATURE = pa.binary(2 * SLOTS)


def word_pairs(steps: pl.Series) -> pl.Series:
    """Each recipe's adjacent words, hashed, whatever their case, punctuation or steps."""
    texts = steps.list.join(" ").str.to_lowercase()
    words = texts.str.extract_all(r"[\p{L}\d]+").list.eval(stable_hash(pl.element())).to_arrow()
    offsets, hashes = words.offsets.to_numpy(), words.values.to_numpy()
    ends = offsets[1:]
    following = np.roll(hashes, -1)
    # A recipe's last word pairs with nothing, and so a one-word recipe still has a pair.
    following[ends[ends > 0] - 1] = 0
    pairs = hashes * np.uint64(0x9E3779B97F4A7C15) + following
    return pl.Series("word_pairs", pa.LargeListArray.from_arrays(offsets, pairs))


def signatures(recipes: pl.DataFrame) -> pl.DataFrame:
    names = recipes["ingredients"].list.eval(stable_hash(pl.element()))
    sets = {"ingredient_signature": names, "step_signature": word_pairs(recipes["steps"])}
    signed = {name: pl.concat(map(_sign, slices(sets[name], _SIGNED_AT_ONCE))) for name in sets}
    return recipes.select("id", **signed)


class Sketches:
    """The recipes' signatures as arrays, and their band keys. Likely copies share a key."""

    def __init__(self, signed: pl.DataFrame) -> None:
        self._ingredients = signed["ingredient_signature"]
        self.steps = _slots(signed["step_signature"])
        halves = [_slots(self._ingredients).view(np.uint32), self.steps.view(np.uint32)]
        self.both = np.stack(halves, axis=-1).view(np.uint16).reshape(len(signed), 2 * SLOTS)

    def bands(self) -> list[Keys]:
        # Equal ingredients meet whatever their steps, which a repost may rewrite heavily.
        return [*self.both.view(np.uint64).T, self._ingredients.hash().to_numpy()]

    def step_bands(self) -> list[Keys]:
        """Band keys of the steps alone, as another dump may word the ingredients differently."""
        return list(self.steps.view(np.uint64).T)


def likely_copies(signed: pl.DataFrame, sources: pl.Series, min_similarity: float) -> pl.DataFrame:
    """Row numbers `left` < `right` of the recipes whose signatures are nearly that similar."""
    sketches = Sketches(signed)
    found = _neighbours(sketches.bands(), sketches.both, min_similarity)
    if sources.n_unique() > 1:
        alike = _neighbours(sketches.step_bands(), sketches.steps, min_similarity)
        found.extend(alike.filter(sources[alike["left"]] != sources[alike["right"]]))
    return found.unique().sort("left", "right")


def _neighbours(bands: list[Keys], slots: Signatures, min_similarity: float) -> pl.DataFrame:
    def alike(n: int) -> pl.DataFrame:
        key, then = pl.Series("key", bands[n]), bands[(n + 1) % len(bands)]
        crowded = key.to_frame().with_row_index().filter(key.is_duplicated())
        # Sorting by another band too puts the most alike in a bucket side by side.
        crowded = crowded.with_columns(then=then[crowded["index"]]).sort("key", "then", "index")
        rows, keys = crowded["index"].to_numpy(), crowded["key"].rle_id().to_numpy()
        found = []
        for gap in range(1, NEIGHBOURS + 1):
            together = keys[gap:] == keys[:-gap]
            pairs = np.stack([rows[:-gap][together], rows[gap:][together]])
            pairs = pairs[:, agree(slots[pairs[0]], slots[pairs[1]], min_similarity)]
            found.append(pl.DataFrame({"left": pairs.min(axis=0), "right": pairs.max(axis=0)}))
        return pl.concat(found)

    return pl.concat(in_threads(alike, range(len(bands))))


def agree(left: Signatures, right: Signatures, min_similarity: float) -> NDArray[np.bool_]:
    """For each row, whether the estimated similarity is within `SLACK` of the minimum."""
    agreeing = (left == right).sum(axis=1, dtype=np.uint8)
    return np.asarray(agreeing >= left.shape[1] * (min_similarity - SLACK))


@collector_paused()
def _sign(hashes: pl.Series) -> pl.Series:
    offsets = np.concatenate([[0], hashes.list.len().cum_sum()]).astype(np.uint64)
    matrix = RMinHash.digest_matrix_from_flat_token_hashes(
        hashes.explode().to_numpy(), offsets, SLOTS, 0
    )
    # The low bits of a minimum are still uniform, and 16 of them rarely agree by chance.
    slots = np.fromiter(chain.from_iterable(matrix.to_rows()), np.uint32).astype("<u2")
    return pl.Series(pa.Array.from_buffers(_SIGNATURE, len(hashes), [None, pa.py_buffer(slots)]))


def _slots(signature: pl.Series) -> Signatures:
    slots: Signatures = signature.bin.reinterpret(dtype=pl.Array(pl.UInt16, SLOTS)).to_numpy()
    return slots
