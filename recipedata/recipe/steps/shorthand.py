"""Text with one character for each word, in which polars finds spellings in any inflection."""

from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from recipedata.food.lexicon.stems import Words
from recipedata.recipe.steps.phrases import stems_of

_FIRST_SIGN = 0xE000  # Past the surrogates, which are no characters.
_ANY_OTHER = "."


class Shorthand:
    """A sign for each stem of some spellings. Text is cut and stemmed as a close reading does."""

    def __init__(self, spellings: Iterable[Words]) -> None:
        stems = sorted({stem for words in spellings for stem in words})
        self._signs = {stem: chr(code) for code, stem in enumerate(stems, _FIRST_SIGN)}
        self._of_word = lru_cache(maxsize=1 << 17)(lambda word: self.of_stems(stems_of(word)))

    def of_stems(self, stems: Words) -> str:
        return "".join([self._signs.get(stem, _ANY_OTHER) for stem in stems])

    def of_texts(self, texts: pl.Series) -> pl.Series:
        words = texts.str.split(" ")
        distinct = words.explode().drop_nulls().unique().to_list()
        signs = {word: self._of_word(word) for word in distinct}
        signed = pl.element().replace_strict(signs, return_dtype=pl.String)
        return words.list.eval(signed).list.join("")
