"""A byte-pair vocabulary of lower-case text, in which a line break ends each sentence."""

import json
import re
import string
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Self

from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers

PAD, END, MASK, BREAK = range(4)
_ALPHABET = [
    *("<pad>", "<end>", "<mask>", "\n"),
    *f" °{string.ascii_lowercase}{string.digits}{string.punctuation}",
]
#: No token crosses from one of these to the next.
_WORD = r"\n| ?[a-z]+| ?[0-9]+| ?[^ a-z0-9\n]"
_LOOKALIKES = str.maketrans("⁄‘’“”–—×º˚", "/''\"\"--x°°")


def plain(text: str) -> str:
    """In lower-case ASCII and °, with one space before each word. Other characters are dropped."""
    if not text.isascii():
        spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text.translate(_LOOKALIKES))
        text = unicodedata.normalize("NFKD", spaced).translate(_LOOKALIKES)
    return "".join(f" {word}" for word in re.sub(r"[^\s!-~°]", "", text.lower()).split())


def as_sentence(text: str) -> str:
    """Generated text with a capital at its start, and for the F or C of a temperature."""
    capitals = r"^.|(?:(?<=degrees )|(?<=°)|(?<=° )|(?<=\d\d ))[fc]\b"
    return re.sub(capitals, lambda found: found[0].upper(), text.strip())


class Tokens:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        ids = self.tokenizer.get_vocab()
        #: Each token's text, by its id.
        self.pieces = sorted(ids, key=ids.__getitem__)
        self.of_name = lru_cache(maxsize=1 << 16)(self._of_name)

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int) -> Self:
        """Learns byte-pair merges. `<pad>` and the like get ids that no text is encoded as."""
        learner = _cutting_words(models.BPE())
        trainer = trainers.BpeTrainer(vocab_size=size, show_progress=False)
        learner.train_from_iterator(map(plain, sentences), trainer)
        learned = json.loads(learner.to_str())["model"]["merges"]
        merges = [(left, right) for left, right in learned[: max(size - len(_ALPHABET), 0)]]
        pieces = dict.fromkeys([*_ALPHABET, *map("".join, merges)])
        return cls(_cutting_words(models.BPE({text: at for at, text in enumerate(pieces)}, merges)))

    def __len__(self) -> int:
        return len(self.pieces)

    def of_texts(self, texts: Iterable[Iterable[str]]) -> list[list[int]]:
        """Each text is a list of sentences, and has `BREAK` after each of them."""
        joined = ["".join(f"{s}\n" for s in map(plain, text) if s) for text in texts]
        return [encoding.ids for encoding in self.tokenizer.encode_batch(joined)]

    def of_list(self, foods: Iterable[str]) -> list[int]:
        """The names, joined by commas, and then `END`."""
        comma = self.tokenizer.encode(",").ids
        return [*(token for food in foods for token in (*self.of_name(food), *comma)), END]

    def _of_name(self, name: str) -> tuple[int, ...]:
        return tuple(self.tokenizer.encode(plain(name.replace("_", " "))).ids)


def split_sentences(tokens: Sequence[int]) -> list[tuple[int, ...]]:
    ends = [-1, *(at for at, token in enumerate(tokens) if token == BREAK)]
    return [tuple(tokens[last + 1 : end]) for last, end in pairwise(ends)]


def _cutting_words(model: models.BPE) -> Tokenizer:
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_WORD), "isolated")
    return tokenizer
