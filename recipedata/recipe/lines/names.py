"""Find the words of a line that name its food, with a linear model over hashed features.

The name is only reported: foods and verdicts come from the whole line, so the model cannot hide
one. benchmarks/train_names.py trains the weights.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from recipedata.food.lexicon.entries import built_in_entries, owners_of
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines.roles import ROLES, Role
from recipedata.recipe.patterns import compiled, contains

WEIGHTS = Path(__file__).with_name("name_weights.npy")
BITS = 18
_TOKEN = r"\s*+(?:\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?|\p{N}[\p{N}/⁄.]*|\S)"
_MIX = np.uint32(0x9E3779B1)
_SIGN, _FOOD_WORD = 30, 31
_ASIDES = [crc32(w.encode()) for w in ("for", "such", "plus", "preferably", "like", "to", "from")]

Hashes = NDArray[np.uint32]


class Tokens(NamedTuple):
    """The tokens of several lines, each with the spaces before it."""

    distinct: list[str]
    #: For each token, its index in `distinct`, and the number of its line.
    ids: NDArray[np.int64]
    line: NDArray[np.int64]

    def flags(self, pattern: str) -> NDArray[np.bool_]:
        return np.array([contains(text, pattern) for text in self.distinct])[self.ids]


def tokenize(lines: Sequence[str]) -> Tokens:
    found = list(map(compiled(_TOKEN).findall, lines))
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(token, len(numbers)) for tokens in found for token in tokens]
    line = np.repeat(np.arange(len(lines)), [len(tokens) for tokens in found])
    return Tokens(list(numbers), np.array(ids, np.int64), line)


@cache
def _food_words() -> dict[str, int]:
    """Each word of the built-in spellings, and whether it is a food alone."""
    spellings = owners_of(built_in_entries())
    inside = {word: _FOOD_WORD for words in spellings for word in words}
    return inside | {words[0]: int(Role.FOOD) for words in spellings if len(words) == 1}


@lru_cache(maxsize=1 << 17)
def _describe(token: str) -> tuple[int, int, int, int, int]:
    """A token's word, class, case, ending and, if it parts phrases, its word again."""
    text = token.strip()
    words = key(text) if text[:1].isalpha() else ()
    word = "0" if text[:1].isnumeric() else " ".join(words) or text
    hashed = crc32(word.encode())
    if not words:
        kind = Role.AMOUNT if word == "0" else _SIGN
    elif (kind := ROLES.get(words, Role.PLAIN)) is Role.PLAIN:
        known = Role.PLAIN if words in ROLES else _food_words().get(word, Role.UNKNOWN)
        kind = Role.FOOD if _food_words().get(word) == Role.FOOD else known
    parts = word in ",;:()®" or Role.OPTIONAL <= kind <= Role.SHAPE
    case = text[:1].isupper() + 2 * token[:1].isspace()
    return hashed, hashed if parts else kind, case, crc32(word[-2:].encode()), hashed * parts


def features(tokens: Tokens) -> Iterator[Hashes]:
    """One column of weight indices for each feature."""
    ids = tokens.ids
    table = np.array([_describe(text) for text in tokens.distinct], dtype=np.uint32)
    word, kind, case, ending, link = (column[ids] for column in table.T)
    at = np.arange(len(ids))
    first = np.diff(tokens.line, prepend=-1) > 0
    start = np.maximum.accumulate(at * first)
    end = np.minimum.accumulate(np.where(np.roll(first, -1), at, len(at))[::-1])[::-1]

    def pick(values: Hashes, places: NDArray[np.int64]) -> Hashes:
        return values.take(places, mode="clip") * ((places >= start) & (places <= end))

    def count(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
        before: NDArray[np.int64] = np.cumsum(flags) - flags
        return before - before[start]

    def last(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.concatenate([[-1], np.maximum.accumulate(np.where(flags, at, -1))[:-1]])

    def following(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
        places = np.minimum.accumulate(np.where(flags, at, len(at))[::-1])[::-1]
        return np.concatenate([places[1:], [len(at)]])

    def sign(text: str) -> NDArray[np.bool_]:
        return np.asarray(word == crc32(text.encode()))

    food, links = kind == Role.FOOD, link > 0
    bracketed = count(sign("(")) > count(sign(")"))
    foods, commas = count(food & ~bracketed), last(sign(",") & ~bracketed)
    link_at, next_link_at, next_food_at = last(links), following(links), following(food)
    foods_before_link = np.minimum(pick(foods.astype(np.uint32), link_at), 2)
    past_comma = pick((foods > 0).astype(np.uint32), commas)
    aside = pick((foods > 0).astype(np.uint32), last(np.isin(link, _ASIDES) & ~bracketed))
    state = (bracketed + 2 * past_comma + 4 * aside + 8 * foods_before_link).astype(np.uint32)
    ahead = ((next_food_at < next_link_at) & (next_food_at <= end)) + 2 * (next_food_at <= end)
    ahead = (ahead + 4 * (last(food) > np.maximum(link_at, start - 1))).astype(np.uint32)
    word_1, word1, word_2, word2 = (pick(word, at + step) for step in (-1, 1, -2, 2))
    kind_1, kind1, kind2 = (pick(kind, at + step) for step in (-1, 1, 2))
    before, after = pick(link, link_at), pick(link, next_link_at)
    opener, earlier = (
        pick(word, commas + 1) * past_comma,
        pick(link, np.where(link_at < 0, -1, link_at[link_at])),
    )
    head = pick(word, next_food_at)
    columns = [
        (word,),
        (word, state),
        (word, ahead),
        (word, word_1),
        (word, word1),
        (word, kind1),
        (word, head),
        (word_1, kind),
        (word1, kind),
        (word_2, word_1),
        (word1, word2),
        (ending, kind),
        (kind_1, kind, kind1),
        (kind, kind1, kind2),
        (kind, state, ahead),
        (kind, case, pick(case, at + 1), pick(case, at - 1)),
        (kind, before, state),
        (kind, after, ahead),
        (before, earlier, state),
        (opener, state),
        (before, pick(word, link_at + 1) * (link_at >= start), foods_before_link),
        (before, pick(word, link_at - 1)),
        (pick(word, last(food)), before, ahead),
    ]
    for number, parts in enumerate(columns, start=1):
        mixed = np.full(len(at), number, dtype=np.uint32)
        for part in parts:
            mixed *= _MIX
            mixed ^= part
        mixed *= _MIX
        yield mixed >> np.uint32(32 - BITS)


@cache
def _weights() -> NDArray[np.float32]:
    return np.asarray(np.load(WEIGHTS), dtype=np.float32)


def find_names(lines: Sequence[str], weights: NDArray[np.float32] | None = None) -> list[str]:
    """The food of each line as the line words it, or an empty string."""
    tokens = tokenize(lines)
    names = [""] * len(lines)
    if not len(tokens.line):
        return names
    weights = _weights() if weights is None else weights
    score = reduce(np.add, map(weights.take, features(tokens)))
    first = np.diff(tokens.line, prepend=-1) > 0
    is_word = tokens.flags(r"\p{L}")
    score[~is_word] = -np.inf
    likeliest = np.maximum.reduceat(score, np.flatnonzero(first))[np.cumsum(first) - 1]
    chosen = is_word & ((score > 0) | (score == likeliest))
    between = np.roll(chosen, 1) & np.roll(chosen, -1) & ~first & ~np.roll(first, -1)
    chosen |= between & tokens.flags(r"^\s*[-&/,.]$")
    places = np.flatnonzero(chosen)
    is_apart = ~np.roll(chosen, 1)[places]
    for line, id_, apart in np.stack(
        [tokens.line[places], tokens.ids[places], is_apart], 1
    ).tolist():
        names[line] += " " * apart + tokens.distinct[id_]
    return [" ".join(name.split()) for name in names]
