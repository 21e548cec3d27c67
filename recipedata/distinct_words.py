"""Works on texts a word at a time, and on each distinct word once.

In recipes, about one word in a hundred is distinct. A word here is all between two spaces, and
a null text has none.
"""

from collections.abc import Callable

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

Work = Callable[[pl.Series], pl.Series]


def rewritten(texts: pl.Series, work: Work, separator: str) -> pl.Series:
    """Each text with the strings that `work` makes of its words."""
    joint = pa.scalar(separator, pa.large_string())
    return pl.Series(texts.name, pc.binary_join(_by_word(texts, work), joint))


def gathered(texts: pl.Series, work: Work) -> pa.LargeListArray:
    """For each text, the lists that `work` makes of its words, end to end."""
    made = _by_word(texts, work)
    return pa.LargeListArray.from_arrays(made.values.offsets.take(made.offsets), made.values.values)


def _by_word(texts: pl.Series, work: Work) -> pa.LargeListArray:
    words = pc.split_pattern(texts.to_arrow(), " ")
    coded = words.values.dictionary_encode()
    made = work(pl.Series(coded.dictionary)).to_arrow()
    return pa.LargeListArray.from_arrays(words.offsets, made.take(coded.indices))
