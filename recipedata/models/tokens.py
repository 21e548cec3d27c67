"""A byte-pair vocabulary of lower-case text, in which a line break ends each sentence."""

import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Self

from tokenizers import Regex, Tokenizer, models, pre_tokenizers

PAD, END, MASK, BREAK = range(4)
_ALPHABET = [
    *("<pad>", "<end>", "<mask>", "\n"),
    *f" °{string.ascii_lowercase}{string.digits}{string.punctuation}",
]
#: No token crosses from one of these to the next.
_WORD = r"\n| ?[a-z]+| ?[0-9]+| ?[^ a-z0-9\n]"
_LOOKALIKES = str.maketrans("⁄‘’“”–—×º˚", "/''\"\"--x°°")
#: Merges are learned from this many of the commonest words.
_WORDS_COUNTED = 30_000


def plain(text: str) -> str:
    """In the alphabet, with one space before each word. Other characters are left out."""
    if not text.isascii():
        spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text.translate(_LOOKALIKES))
        text = unicodedata.normalize("NFKD", spaced).translate(_LOOKALIKES)
    return "".join(f" {word}" for word in re.sub(r"[^\s!-~°]", "", text.lower()).split())


def as_sentence(text: str) -> str:
    """Generated text, with the capitals that `plain` took."""
    text = re.sub(r"(?:(?<=degrees )|(?<=°)|(?<=° )|(?<=\d\d ))[fc]\b", _upper, text.strip())
    return text[:1].upper() + text[1:]


def _upper(found: re.Match[str]) -> str:
    return found[0].upper()


class Tokens:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer, self._compiled = tokenizer, tokenizer.compile()
        ids = self._compiled.get_vocab()
        #: Each token's text, by its id.
        self.pieces = sorted(ids, key=ids.__getitem__)
        self.of_name = lru_cache(maxsize=1 << 16)(self._of_name)

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int) -> Self:
        words = Counter(word for text in sentences for word in re.findall(_WORD, plain(text)))
        merges = _merges(words.most_common(_WORDS_COUNTED), size - len(_ALPHABET))
        pieces = dict.fromkeys([*_ALPHABET, *map("".join, merges)])
        tokenizer = Tokenizer(models.BPE({text: at for at, text in enumerate(pieces)}, merges))
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_WORD))
        return cls(tokenizer)

    def __len__(self) -> int:
        return len(self.pieces)

    def of_texts(self, texts: Iterable[Iterable[str]]) -> list[list[int]]:
        """Each text is a list of sentences, and has `BREAK` after each of them."""
        joined = ["".join(f"{s}\n" for s in map(plain, text) if s) for text in texts]
        return [encoding.ids for encoding in self._compiled.encode_batch(joined)]

    def of_list(self, foods: Iterable[str]) -> list[int]:
        """The names, joined by commas, and then `END`."""
        comma = self._compiled.encode(",").ids
        return [*(token for food in foods for token in (*self.of_name(food), *comma)), END]

    def _of_name(self, name: str) -> tuple[int, ...]:
        return tuple(self._compiled.encode(plain(name.replace("_", " "))).ids)


def split_sentences(tokens: Sequence[int]) -> list[tuple[int, ...]]:
    ends = [-1, *(at for at, token in enumerate(tokens) if token == BREAK)]
    return [tuple(tokens[last + 1 : end]) for last, end in pairwise(ends)]


def _merges(counted: Sequence[tuple[str, int]], most: int) -> list[tuple[str, str]]:
    """Joins the commonest pair of neighbours, again and again. `tokenizers` 1 has no trainer."""
    words = [list(word) for word, _ in counted]
    counts: Counter[tuple[str, str]] = Counter()
    places: defaultdict[tuple[str, str], set[int]] = defaultdict(set)

    def enter(at: int, sign: int) -> None:
        for pair in pairwise(words[at]):
            counts[pair] += sign * counted[at][1]
            places[pair].add(at)
            if not counts[pair]:
                del counts[pair]

    for at in range(len(words)):
        enter(at, 1)
    merges: list[tuple[str, str]] = []
    while counts and len(merges) < most:
        merges.append(best := max(counts, key=counts.__getitem__))
        for at in sorted(places.pop(best)):
            enter(at, -1)
            joined: list[str] = []
            for piece in words[at]:
                joined.append(joined.pop() + piece if (*joined[-1:], piece) == best else piece)
            words[at] = joined
            enter(at, 1)
    return merges
