"""Spells a phrase as numbers that only a holder of the source can read.

Dish names and unrecognised ingredients are made from the source's words, by rules and a lexicon
that will change. So they are not made again: `zorblat flake` is stored as `{812} {97:5}`, which
is word 812 of the source, and the first five letters of word 97.
"""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable
from unicodedata import normalize

import polars as pl
from rapidfuzz.distance import Prefix

_WORD = r"[\p{L}\p{N}]+"
_TO_MASK = re.compile(r"[^\W_]+|\{")
_TO_UNMASK = re.compile(r"\{\{|\{(\d{1,9})(?::(\d{1,9}))?\}")


class WordList:
    def __init__(self, texts: Iterable[pl.Series]) -> None:
        written: set[str] = set()
        for some in texts:
            written.update(some.unique().str.extract_all(_WORD).explode().drop_nulls().unique())
        lower = {word.lower() for word in written}
        unaccented = {normalize("NFKD", word).encode("ascii", "ignore").decode() for word in lower}
        self._sorted = sorted(written | lower | unaccented)
        # Shuffled by a hash of all the words, so that a dictionary does not give one away.
        key = hashlib.sha256(" ".join(self._sorted).encode()).digest()
        self._words = sorted(self._sorted, key=lambda w: hashlib.sha256(key + w.encode()).digest())
        self._number = {word: number for number, word in enumerate(self._words)}

    def mask(self, phrase: str) -> str:
        return _TO_MASK.sub(lambda m: "{{" if m[0] == "{" else self._pieces(m[0]), phrase)

    def unmask(self, masked: str) -> str:
        """With another source's words it gives nonsense, which the caller's checksum finds."""

        def piece(match: re.Match[str]) -> str:
            if match[1] is None:
                return "{"
            word = self._words[int(match[1]) % len(self._words)]
            return word[: int(match[2])] if match[2] else word

        return _TO_UNMASK.sub(piece, masked)

    def _pieces(self, word: str) -> str:
        """The word, from the longest starts of source words. A letter that starts none stays."""
        masked = ""
        while word:
            place = bisect_left(self._sorted, word)
            near = self._sorted[place : place + 1] + self._sorted[max(place - 1, 0) : place]
            best = max(near, key=lambda other: Prefix.similarity(other, word), default="")
            if length := Prefix.similarity(best, word):
                masked += f"{{{self._number[best]}{'' if length == len(best) else f':{length}'}}}"
            else:
                masked += word[0]
            word = word[length or 1 :]
        return masked
