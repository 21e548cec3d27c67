"""The second phase of clustering: halves each group until every part is one sense of a task."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from recipedata.howto.clustering.similarity import Similarity
from recipedata.howto.clustering.space import Matrix, Places, Space

SAMPLE = 250
"""The most frames that are all compared with each other. "Preheat oven" has tens of thousands."""

ROUNDS = 3


def split_groups(
    grouped: pl.DataFrame, space: Space, min_similarity: float, sample: int = SAMPLE
) -> pl.DataFrame:
    """The memberships of whole groups' frames, which come in the order of group and id."""
    from threadpoolctl import threadpool_limits

    similarity, firsts = Similarity(grouped, space), np.arange(len(grouped))
    ends = grouped["group"].rle().struct.field("len").cum_sum().to_numpy()
    # The matrices are small, and the executor has a worker on every core.
    with threadpool_limits(1):
        for group in np.split(firsts.copy(), ends[:-1]):
            for sense in _senses(group, similarity, min_similarity, sample):
                firsts[sense] = sense.min()
    task_id = pl.lit("t") + pl.col("frame_id").gather(firsts).str.slice(1)
    return grouped.select("frame_id", task_id.alias("task_id"), "group")


def _senses(group: Places, similarity: Similarity, least: float, sample: int) -> Iterator[Places]:
    """Divides a sample of the group into senses, and adds each other frame to the nearest."""
    while len(group) > 1:
        # The frames are sorted by their hashed ids, so the first ones are a random sample.
        drawn, rest = group[:sample], group[sample:]
        senses = list(_divided(drawn, similarity, least))
        joined = _nearest(rest, senses, similarity, least)
        yield from (np.append(sense, rest[joined == n]) for n, sense in enumerate(senses))
        group = rest[joined < 0]


def _divided(frames: Places, similarity: Similarity, least: float) -> Iterator[Places]:
    """The senses of these frames. Only those that the cheap measures connect are compared."""
    close = np.isfinite(similarity.cheap_score(frames, frames))
    count, parts = (1, np.zeros(len(frames))) if close.all() else connected_components(close)
    for part in (frames[parts == number] for number in range(count)):
        if len(part) == 1:
            yield part
        else:
            alike = similarity.between(part, part)
            yield from (part[sense] for sense in settle(divide(alike, least), alike, least))


def divide(alike: Matrix, least: float) -> Iterator[Places]:
    """Halves a cluster unless its halves are alike.

    The paper stops at a mean similarity within the cluster, under which a rare sense stays inside
    a common one.
    """
    waiting = [np.arange(len(alike))]
    while waiting:
        cluster = waiting.pop()
        within = alike[np.ix_(cluster, cluster)]
        np.fill_diagonal(within, 1)
        if within.min() < least:
            half = _half(within)
            if within[half][:, ~half].mean() < least:
                waiting += [cluster[half], cluster[~half]]
                continue
        yield cluster


def settle(senses: Iterable[Places], alike: Matrix, least: float) -> Iterator[Places]:
    """Moves each frame to the sense whose frames it is most like, in sum, beyond `least`.

    Halving never undoes a cut, so it can leave a typical frame beside an odd one, and outside the
    large sense where it belongs.
    """
    gains, homes = alike - least, np.zeros(len(alike), int)
    np.fill_diagonal(gains, 0)
    for sense in senses:
        homes[sense] = sense[0]
    for _ in range(ROUNDS):
        before = homes.copy()
        for frame, row in enumerate(gains):
            # A sense with no frames has a sum of 0, so a frame that fits nowhere goes alone.
            sums = np.bincount(homes, row, len(alike))
            if sums.max() > sums[homes[frame]]:
                homes[frame] = sums.argmax()
        if (homes == before).all():
            break
    return (np.flatnonzero(homes == home) for home in np.unique(homes))


def _half(alike: Matrix) -> NDArray[np.bool_]:
    """The two least alike frames are the seeds, and each frame goes to the nearer half."""
    seeds = list(np.unravel_index(alike.argmin(), alike.shape))
    half = alike[seeds[0]] > alike[seeds[1]]
    for _ in range(ROUNDS if len(alike) > 3 else 0):
        half[seeds] = True, False
        half = alike[half].mean(axis=0) > alike[~half].mean(axis=0)
    half[seeds] = True, False
    return np.asarray(half)


def _nearest(frames: Places, senses: list[Places], similarity: Similarity, least: float) -> Places:
    """For each frame, the sense that it is most like on average, or -1 if it is like none."""
    nearest = np.full(len(frames), -1)
    for start in range(0, len(frames), SAMPLE):
        sizes = np.array([len(sense) for sense in senses])
        alike = similarity.between(frames[start : start + SAMPLE], np.concatenate(senses))
        means = np.add.reduceat(alike, np.cumsum(sizes) - sizes, axis=1) / sizes
        nearest[start : start + SAMPLE] = np.where(means.max(1) >= least, means.argmax(1), -1)
    return nearest
