"""Applies a function to each word of many texts, computing it once for each distinct word.

In recipes, about one word in a hundred is distinct. Words are split at single spaces, and
a null text has none.
"""

from collections.abc import Callable

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

Work = Callable[[pl.Series], pl.Series]


def rewritten(texts: pl.Series, work: Work, separator: str) -> pl.Series:
    """Each text's words, mapped to strings by `work` and joined by `separator`."""
    joint = pa.scalar(separator, pa.large_string())
    return pl.Series(texts.name, pc.binary_join(_by_word(texts, work), joint))


def gathered(texts: pl.Series, work: Work) -> pa.LargeListArray:
    """Each text's words, mapped to lists by `work` and concatenated."""
    made = _by_word(texts, work)
    return pa.LargeListArray.from_arrays(made.values.offsets.take(made.offsets), made.values.values)


def _by_word(texts: pl.Series, work: Work) -> pa.LargeListArray:
    words = pc.split_pattern(texts.to_arrow(), " ")
    coded = words.values.dictionary_encode()
    made = work(pl.Series(coded.dictionary)).to_arrow()
    return pa.LargeListArray.from_arrays(words.offsets, made.take(coded.indices))
