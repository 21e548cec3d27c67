"""The helpers that work on whole columns agree with plain Python."""

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.tables.overlap import overlap

seeded = settings(derandomize=True, deadline=None)
SETS = st.sets(st.text("ab", max_size=2), max_size=4)


def in_chunks(values, dtype):
    """As a stage has them: in several chunks, and a slice of something longer."""
    whole = pl.Series([*values[:1], *values], dtype=dtype)
    return pl.concat([whole[1:3], whole[3:]], rechunk=False)


@seeded
@given(st.lists(st.tuples(SETS, SETS), max_size=6))
def test_overlap_is_the_intersection_over_the_union(pairs):
    sides = (in_chunks([sorted(pair[at]) for pair in pairs], pl.List(pl.String)) for at in (0, 1))
    assert overlap(*sides).to_list() == [len(a & b) / max(len(a | b), 1) for a, b in pairs]
