"""Cut a clause into tokens: foods, marks, and the words around them."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.skeleton import AMOUNT, fold
from recipedata.ingredients.spelling import Speller
from recipedata.ingredients.wording import (
    CONTAINERS,
    EXACT,
    IMPLIES,
    NEVER_FOODS,
    ROLES,
    UNITS,
    Role,
)
from recipedata.ingredients.words import Words, stem


class Token(NamedTuple):
    """`value` is the entry of a food, the name of a mark, or an unknown word as it was written."""

    role: Role
    words: Words
    value: str = ""


# The cheapest cutting wins, so "brown rice flour" is one food and not brown rice with flour.
_COSTS = defaultdict(
    lambda: 10, {Role.MARK: 5, Role.FOOD: 15, Role.CUT: 13, Role.PART: 12, Role.UNKNOWN: 40}
)
_GLUED = tuple(
    start for unit in (*UNITS, *CONTAINERS) if len(unit) > 2 for start in (f"{unit}s", unit)
)
_DESCRIBING = ("ed", "ly", "less", "able")
_NOUN_ENDINGS = ("eed", "elly", "fly", "poly", "sable")


class Scanner:
    """Knows every spelling of a lexicon and all the wording around foods."""

    def __init__(self, lexicon: Lexicon) -> None:
        spellings = lexicon.spellings()
        self.foods = dict(zip(_keys(list(spellings)), spellings.values(), strict=True))
        marks = {
            wording: name
            for name, mark in lexicon.marks.items()
            for wording in (name, *mark.wordings.split("|"))
            if wording
        }
        tokens = {words: Token(role, words) for words, role in ROLES.items()}
        for words, food in (IMPLIES | self.foods).items():
            role = ROLES.get(words, Role.FOOD)
            if food in lexicon and words not in NEVER_FOODS:
                role = role if role in (Role.PART, Role.CUT, Role.IMITATION) else Role.FOOD
                tokens[words] = Token(role, words, food)
        for words, name in zip(_keys(list(marks)), marks.values(), strict=True):
            tokens[words] = Token(Role.MARK, words, name)
        tokens[AMOUNT,] = Token(Role.AMOUNT, (AMOUNT,))
        self._tokens = tokens
        self._prefixes = {words[:size] for words in tokens for size in range(2, len(words) + 1)}
        self._joined = {"".join(words): words for words in self.foods if len(words) == 2}
        self._speller = Speller(word for words in tokens for word in words)
        self._singles = cache(self._word_by_word)

    def _word_by_word(self, written: str) -> list[Token]:
        """What a written word is by itself. It is two tokens if a space was lost."""
        if written in EXACT:
            return [Token(Role.FOOD, (stem(written),), EXACT[written])]
        words = self._repaired(written)
        return [self._tokens.get((word,)) or _stranger(word, written) for word in words]

    def _repaired(self, written: str) -> Words:
        word = stem(written)
        if word in self._speller.known:
            return (word,)
        if word in self._joined:
            return self._joined[word]
        for start in _GLUED if word.startswith(_GLUED) else ():
            if word.startswith(start) and word[len(start) :] in self._speller.known:
                return (stem(start), word[len(start) :])
        repaired = self._speller.repair(word)
        return (word if _describes(written) and not _describes(repaired) else repaired,)

    def scan(self, clause: str) -> list[Token]:
        """The tokens of part of a skeleton."""
        singles = [token for written in clause.split() for token in self._singles(written)]
        words = tuple([token.words[0] for token in singles])
        if self._prefixes.isdisjoint(pairwise(words)):
            return singles
        # costs[i] is the cost of the cheapest cutting of words[i:], and firsts[i] its first token.
        size = len(words)
        costs, firsts = [0] * (size + 1), singles
        for start in range(size - 1, -1, -1):
            cost = _COSTS[firsts[start].role] + costs[start + 1]
            end = start + 2
            while end <= size and (span := words[start:end]) in self._prefixes:
                longer = self._tokens.get(span)
                if longer and (total := _COSTS[longer.role] + costs[end]) < cost:
                    cost, firsts[start] = total, longer
                end += 1
            costs[start] = cost
        tokens, start = [], 0
        while start < size:
            tokens.append(firsts[start])
            start += len(firsts[start].words)
        return tokens


def _describes(word: str) -> bool:
    """Whether the ending of an unlisted word shows that it is no food: "spatchcocked"."""
    return len(word) > 4 and word.endswith(_DESCRIBING) and not word.endswith(_NOUN_ENDINGS)


def _stranger(word: str, written: str) -> Token:
    return (
        Token(Role.PLAIN, (word,)) if _describes(written) else Token(Role.UNKNOWN, (word,), written)
    )


def _keys(texts: list[str]) -> list[Words]:
    return [tuple(map(stem, text.split())) for text in fold(texts)]
