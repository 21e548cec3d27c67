"""Cut text into words, and find the phrases in it that may name a food."""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise

from msgspec import Struct

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import Words, key, split
from recipedata.recipe.steps.usage import ACCOMPANIMENTS, APPLIED, DISHES, MARKS, NOT_FOODS

# A word, a number or a punctuation mark. A hyphen is none of them: it joins as a space does.
_TOKEN = re.compile(r"([^\W\d_]+(?:['’\u0300-\u036f]+[^\W\d_]*)*|\d+|[^\s\-‐‑])")
MAX_WORDS = 6
_NO_DESCRIPTORS = frozenset({"add", "and", "omit", "or", "the", "use", "with"})


class Text:
    """A text's tokens, as written and as compared."""

    def __init__(self, text: str) -> None:
        self._pieces = _TOKEN.split(text)
        self.tokens = self._pieces[1::2]
        self.stems: Words = tuple(map(_stem, self.tokens))
        self._offsets: list[int] = []

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The characters of the tokens from `first` up to `stop`."""
        self._offsets = self._offsets or list(accumulate(map(len, self._pieces)))
        return self._offsets[2 * first], self._offsets[2 * stop - 1]


# Tokens have no punctuation in them, so a corpus has few. A bounded cache is slower to ask.
@cache
def _stem(token: str) -> str:
    return "".join(key(token)) or token


def stems_of(text: str) -> Words:
    """`Text(text).stems`, where the tokens' places are not needed."""
    return tuple(chain.from_iterable(map(_stems_of_word, text.split())))


@lru_cache(maxsize=1 << 16)
def _stems_of_word(word: str) -> Words:
    return Text(word).stems


class Phrase(Struct, frozen=True):
    """Tokens `first` up to `stop`. `words` leaves out the diet wording that gave `marks`."""

    first: int
    stop: int
    words: Words
    marks: tuple[str, ...] = ()


class Phrasebook:
    """A lexicon's spellings and diet wordings, indexed for running text."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        spelled = {key(text): entry for text, entry in lexicon.spellings().items()}
        self.entries = {words: e for words, e in spelled.items() if words not in NOT_FOODS}
        self.entries |= {form: spelled[food] for form, food in APPLIED.items() if food in spelled}
        self.marks = MARKS | {
            key(wording): name
            for name, mark in lexicon.marks.items()
            for wording in (name, *filter(None, mark.wordings.split("|")))
        }
        named = (*self.entries, *DISHES, *ACCOMPANIMENTS)
        self.food_words = frozenset(words[-1] for words in named)
        self.known = frozenset((*self.entries, *self.marks, *NOT_FOODS))
        self._singles = frozenset(words[0] for words in self.known if len(words) == 1)
        self._mark_openers = frozenset(words[0] for words in self.marks)
        self._pairs = frozenset(words[:2] for words in self.known)
        # "Frosties" and "smokies" share their stems with words that are no foods.
        written = {tuple(split(text)) for text in lexicon.spellings()}
        self._adjectives = {
            key(word) for (word, *more) in written if not more and word.endswith(("ie", "ies"))
        } - written

    def phrases(
        self, text: Text, also: Container[str | Words] = (), openers: frozenset[str] = frozenset()
    ) -> Iterator[Phrase]:
        """The longest spellings from left to right, and `also`, which start with `openers`."""
        stems, stop, marked_from = text.stems, 0, 0
        marks: tuple[str, ...] = ()
        singles, pairs = self._singles, self._pairs
        for at, pair in enumerate(pairwise((*stems, ""))):
            if at < stop:
                continue
            if pair in pairs or pair[0] in openers:
                for end in range(min(at + MAX_WORDS, len(stems)), at, -1):
                    words = stems[at:end]
                    if words in self.known or words in also:
                        break
                else:
                    continue
            elif pair[0] in singles:
                end, words = at + 1, pair[:1]
            else:
                continue
            # A mark reaches over one word: "vegan shredded cheese".
            if not marks or at - stop > 1 or not all(map(_describes, stems[stop:at])):
                marks, marked_from = (), at
            stop = end
            if words in self.marks:
                marks += (self.marks[words],)
                continue
            is_adjective = words in self._adjectives and text.tokens[at][-1] in "yY"
            if words not in NOT_FOODS and not is_adjective:
                yield Phrase(marked_from, end, words, marks)
            marks = ()

    def marks_in(self, stems: Words) -> list[str]:
        """The diet wording anywhere in a title."""
        starts = (at for at, stem in enumerate(stems) if stem in self._mark_openers)
        wordings = (stems[at : at + n] for at in starts for n in (1, 2, 3))
        return list(dict.fromkeys(self.marks[words] for words in wordings if words in self.marks))

    def name(self, phrase: Phrase) -> str | None:
        """The lexicon's entry for a phrase, derived if it has marks."""
        entry = self.entries.get(phrase.words)
        return entry and " ".join((*dict.fromkeys(phrase.marks), entry))


def _describes(stem: str) -> bool:
    return stem.isalpha() and stem not in _NO_DESCRIPTORS


#: Indexing takes a tenth of a second, and a build asks once a batch.
phrasebook = lru_cache(maxsize=4)(Phrasebook)


@cache
def inflections(stem: str) -> tuple[str, ...]:
    """The words that have this stem."""
    guesses = [stem + ending for ending in ("", "s", "e", "es", "ses")]
    guesses += [stem[:-1] + ending for ending in ("ies", "ie", "is", "i", "ves")]
    guesses += [stem[:-2] + "ves", stem.replace("oo", "ee")]
    return tuple(word for word in dict.fromkeys(guesses) if key(word) == (stem,))
