"""How alike two words are: the cosine of their vectors, and what WordNet says of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from recipedata.howto.language.wordnet import Part, load_wordnet

Matrix = NDArray[np.floating]
Places = NDArray[np.integer]

NEIGHBOURS = 10
SENSES = 3
TWIN_COSINE = 0.75
_BLOCK = 1_000
_REVERSAL = re.compile(r"^(?:un|dis|re|de)-?(?=\w{3})")
_OPPOSITES = ({"on", "off"}, {"in", "out"}, {"up", "down"})


class Space:
    def __init__(self, table: pl.DataFrame, wordnet: Path) -> None:
        self.terms, self.wordnet = table["term"], wordnet
        width = len(table["vector"][0]) if len(table) else 1
        vectors = table["vector"].list.to_array(width).to_numpy()
        #: A row for each term, and last a row of zeros for all the words that have no vector.
        self.vectors: Matrix = np.vstack([vectors, np.zeros(width, np.float32)])
        #: For two close terms that are each other's nearest, maps the later to the earlier.
        self.twins = dict(chain(self._twins("verb"), self._twins("noun")))

    def _twins(self, part: Part) -> Iterator[tuple[str, str]]:
        near = self.neighbours(self.words(part), part)
        nearest = {
            word: found[0][0] for word, found in near if found and found[0][1] >= TWIN_COSINE
        }
        for word, other in nearest.items():
            if other < word and nearest.get(other) == word:
                yield f"{word}/{part[0]}", f"{other}/{part[0]}"

    def words(self, part: Part) -> list[str]:
        return [term[:-2] for term in self.terms if term.endswith(f"/{part[0]}")]

    def numbered(self, terms: pl.Series) -> Places:
        """A number for each term: its row, or one past the rows if it has no vector."""
        unknown = terms.filter(~terms.is_in(self.terms.implode())).unique()
        return terms.cast(pl.Enum(pl.concat([self.terms, unknown]))).to_physical().to_numpy()

    def cosines(self, these: Places, those: Places) -> Matrix:
        """From 0 to 1. A word with no vector is like itself alone."""
        left, right = (self.vectors.take(side, axis=0, mode="clip") for side in (these, those))
        cosines: Matrix = np.maximum(np.minimum(left @ right.T, 1), these[:, None] == those)
        return cosines

    def senses(self, words: pl.Series, part: Part) -> Places:
        """For each word, a row with its commonest senses in WordNet, and then zeros."""
        wordnet = load_wordnet(self.wordnet)
        rows = {w: [*wordnet.senses(w, part), *[0] * SENSES][:SENSES] for w in words.unique()}
        return np.array([rows[word] for word in words], np.int32)

    def are_devices(self, nouns: pl.Series) -> NDArray[np.bool_]:
        """Whether each noun's commonest sense is a kind of device."""
        wordnet = load_wordnet(self.wordnet)
        device = wordnet.senses("device", "noun")[0]
        senses = {noun: wordnet.senses(noun, "noun")[:1] for noun in nouns.unique()}
        devices = [n for n, first in senses.items() if first and device in wordnet.ancestry(*first)]
        return nouns.is_in(devices).to_numpy()

    def neighbours(
        self, words: Sequence[str], part: Part
    ) -> Iterator[tuple[str, list[tuple[str, float]]]]:
        """For each word, the nearest of the others. Opposites share contexts, and are left out."""
        wordnet = load_wordnet(self.wordnet)
        numbers = self.numbered(pl.Series([f"{word}/{part[0]}" for word in words], dtype=pl.String))
        known = np.flatnonzero(numbers < len(self.terms))
        wanted = min(NEIGHBOURS + 1, len(known))
        for start in range(0, len(known), _BLOCK):
            block = known[start : start + _BLOCK]
            for place, row in zip(block, self.cosines(numbers[block], numbers[known]), strict=True):
                cut = np.partition(row, -wanted)[-wanted]
                near = [(words[known[n]], float(row[n])) for n in np.flatnonzero(row >= cut)]
                word = words[place]
                unwanted = {word, *wordnet.antonyms(word, part)}
                near = [n for n in near if n[0] not in unwanted and not _undoes(word, n[0])]
                near.sort(key=lambda neighbour: -neighbour[1])
                yield word, near[:NEIGHBOURS]


def _undoes(word: str, other: str) -> bool:
    """The opposites that WordNet lacks: "not eat", "reconnect" and "disconnect", "turn off"."""
    one, two = set(word.split()), set(other.split())
    is_reversed = _REVERSAL.sub("", word) == _REVERSAL.sub("", other)
    return is_reversed or "not" in one ^ two or one ^ two in _OPPOSITES
