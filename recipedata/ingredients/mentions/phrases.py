"""Cut text into words, and find the phrases in it that may name a food."""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions.usage import APPLIED, NOT_FOODS
from recipedata.ingredients.words import Words, key

# A word, a number or a punctuation mark. A hyphen is none of them: it joins as a space does.
_TOKEN = re.compile(r"([^\W\d_]+(?:['’\u0300-\u036f]+[^\W\d_]*)*|\d+|[^\s\-‐‑])")
_MAX_WORDS = 6


class Text:
    """A text's tokens, as written and as compared."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces = _TOKEN.split(text)
        self.stems: Words = tuple(map(_stem, self._pieces[1::2]))
        self._offsets: list[int] = []

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The characters of the tokens from `first` up to `stop`."""
        self._offsets = self._offsets or list(accumulate(map(len, self._pieces)))
        return self._offsets[2 * first], self._offsets[2 * stop - 1]


@lru_cache(maxsize=1 << 17)
def _stem(token: str) -> str:
    return "".join(key(token)) or token


class Phrase(NamedTuple):
    """Tokens `first` up to `stop`. `words` leaves out the diet wording that gave `marks`."""

    first: int
    stop: int
    words: Words
    marks: tuple[str, ...]


class Phrasebook:
    """A lexicon's spellings and diet wordings, indexed for running text."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        spelled = {key(text): entry for text, entry in lexicon.spellings().items()}
        self.entries = {words: e for words, e in spelled.items() if words not in NOT_FOODS}
        self.entries |= {form: spelled[food] for form, food in APPLIED.items() if food in spelled}
        self.marks = {
            key(wording): name
            for name, mark in lexicon.marks.items()
            for wording in (name, *filter(None, mark.wordings.split("|")))
        }
        self._starts = frozenset(
            words[:n] for words in (*self.entries, *self.marks) for n in (1, 2)
        )

    def phrases(
        self, text: Text, also: Container[str | Words] = (), openers: Container[str] = ()
    ) -> Iterator[Phrase]:
        """The longest spellings from left to right, and `also`, which start with `openers`."""
        stems, stop = text.stems, 0
        marks: tuple[str, ...] = ()
        marked_from = 0
        for at, stem in enumerate(stems):
            if at < stop or not ((stem,) in self._starts or stem in openers):
                continue
            reach = _MAX_WORDS if stems[at : at + 2] in self._starts or stem in openers else 1
            for end in range(min(at + reach, len(stems)), at, -1):
                words = stems[at:end]
                is_mark = words in self.marks
                if not (is_mark or words in self.entries or words in also):
                    continue
                # A mark reaches over one word: "vegan shredded cheese".
                if at - stop > 1 or (at > stop and not _describes(stems[stop])) or not marks:
                    marks, marked_from = (), at
                if is_mark:
                    marks += (self.marks[words],)
                else:
                    yield Phrase(marked_from, end, words, marks)
                    marks = ()
                stop = end
                break

    def name(self, phrase: Phrase) -> str | None:
        """The lexicon's entry for a phrase, derived if it has marks."""
        entry = self.entries.get(phrase.words)
        return entry and " ".join((*dict.fromkeys(phrase.marks), entry))


def _describes(stem: str) -> bool:
    return stem.isalpha() and stem not in {"and", "or", "with", "use", "add", "omit", "the"}


phrasebook = lru_cache(maxsize=4)(Phrasebook)


@cache
def inflections(stem: str) -> tuple[str, ...]:
    """The words that have this stem."""
    endings = ("", "s", "e", "es", "ses")
    guesses = [stem + ending for ending in endings]
    guesses += [stem[:-1] + ending for ending in ("ies", "ie", "is", "i", "ves")]
    guesses += [stem[:-2] + "ves"]
    return tuple(word for word in dict.fromkeys(guesses) if key(word) == (stem,))
