"""Correct typos, without ever turning one real food into another."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from recipedata.food.lexicon.stems import Words

_SHORTEST = 5
#: Below this length, one changed letter often spells another food: mullet and millet.
_LONG = 8


class Speller:
    """Repairs words that are not known. A known word is never changed."""

    def __init__(self, known: Iterable[str], foods: Collection[Words]) -> None:
        self._foods = frozenset(word for words in foods for word in words)
        self._whole_foods = frozenset(words[0] for words in foods if len(words) == 1)
        self.known = frozenset(known)
        self._by_initial = defaultdict(list)
        for word in sorted(self.known):
            if len(word) >= _SHORTEST - 1:
                self._by_initial[word[0]].append(word)

    def repair(self, word: str) -> str:
        """The known word that this is a typo of, or else itself. A tie with a food is left."""
        if word in self.known or len(word) < _SHORTEST:
            return word
        near = process.extract(
            word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=2, limit=None
        )
        typos = [
            (distance, known) for known, distance, _ in near if _is_typo(word, known, distance)
        ]
        nearest = [known for distance, known in typos if distance == typos[0][0]]
        if not nearest or (nearest[1:] and not self._foods.isdisjoint(nearest)):
            return word
        # "Patry" is as near to pastry as to party.
        rivals = (known for known, distance, _ in near if distance == 1)
        if nearest[0] not in self._whole_foods and not self._whole_foods.isdisjoint(rivals):
            return word
        # One changed letter must not make a harmless word of a food: pheasant and pleasant.
        is_changed = len(nearest[0]) == len(word) and sorted(nearest[0]) != sorted(word)
        return word if is_changed and nearest[0] not in self._foods else nearest[0]


def _is_typo(typed: str, known: str, distance: float) -> bool:
    if _undoubled(typed) == _undoubled(known):
        return True
    if distance > 1:
        return False
    if max(len(typed), len(known)) >= _LONG:
        return True
    swapped = sorted(typed) == sorted(known)
    dropped = len(known) > len(typed) > _SHORTEST and typed[-1] == known[-1]
    return swapped or dropped


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
