"""Turn the tokens of one noun phrase into the food that it names."""

from collections.abc import Sequence
from typing import NamedTuple

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.scanner import Scanner, Token
from recipedata.ingredients.verdicts import SEVERITY, Verdict
from recipedata.ingredients.wording import DISHES, OPEN, ORDINARY, WHOLE, Role
from recipedata.ingredients.words import Words

Tokens = tuple[Token, ...]

_ANIMALS = frozenset({"meat", "seafood"})
#: An unknown word before one of these is a variety or a brand: it cannot hide another food.
_PLAIN_FOODS = _ANIMALS | {
    *("vegetable", "fruit", "herb", "spice", "legume", "grain", "tree nut", "seed", "dairy", "egg"),
    *("drink", "sweetener", "oil", "vinegar", "flour", "pasta", "chocolate", "jam", "mustard"),
}
_NAMING = (Role.FOOD, Role.PART, Role.CUT, Role.UNKNOWN)


class Food(NamedTuple):
    """What a phrase names: an entry, an unrecognised name, or both ("chicken zorblat")."""

    entry: str = ""
    unrecognised: str = ""

    @property
    def names(self) -> list[str]:
        return [name for name in self if name]


class Phrases:
    """Resolves phrases against one lexicon."""

    def __init__(self, lexicon: Lexicon, scanner: Scanner) -> None:
        self.lexicon = lexicon
        self._foods = scanner.foods
        self._ranks: dict[str, tuple[int, ...]] = {}

    def ranks(self, name: str) -> tuple[int, ...]:
        """How badly a food breaks each diet."""
        if name not in self._ranks:
            verdicts = (self.lexicon.verdict(name, diet)[0] for diet in self.lexicon.diets)
            self._ranks[name] = tuple(map(SEVERITY.index, verdicts))
        return self._ranks[name]

    def worsens(self, name: str, other: str, floor: Verdict = Verdict.depends) -> bool:
        """Whether for some diet a food is worse than another, and at least as bad as `floor`."""
        least = SEVERITY.index(floor)
        pairs = zip(self.ranks(name), self.ranks(other), strict=True)
        return any(mine > theirs and mine >= least for mine, theirs in pairs)

    def food(self, tokens: Tokens) -> Food | None:
        """The food that a phrase names, if it names one."""
        foods = self._named(tokens)
        strangers = [at for at, token in enumerate(tokens) if token.role is Role.UNKNOWN]
        if not foods:
            lone_cut = any(token.role is Role.CUT for token in tokens)
            return Food("", _cleaned(tokens)) if strangers or lone_cut else None
        head, entry = self._compound(tokens, foods)
        if tokens[-1].words in DISHES and head == len(tokens) - 2 and self._is_produce(entry):
            return Food("", f"{entry} {tokens[-1].words[0]}")
        entry = self.marked(entry, tokens)
        if all(self._harmless(tokens, at, head, entry) for at in strangers):
            return Food(entry)
        offends = SEVERITY.index(Verdict.violates) in self.ranks(entry)
        return Food(entry if offends else "", _cleaned(tokens))

    def _named(self, tokens: Tokens) -> list[int]:
        """Where a phrase's foods stand. A part, or an animal's cut, is no second food."""
        foods = [at for at, token in enumerate(tokens) if token.role is Role.FOOD]
        if not any(self.lexicon.kinds(tokens[at].value) & _ANIMALS for at in foods):
            # Before a plant, a cut is a measure: "2 ribs celery", "1 fat leek".
            measures = bool(foods) and self._is_produce(tokens[foods[0]].value)
            foods += [
                at
                for at, token in enumerate(tokens)
                if token.role is Role.CUT and token.value and not (measures and at < foods[0])
            ]
        weak = (Role.PART, Role.IMITATION)
        parts = [at for at, token in enumerate(tokens) if token.role in weak and token.value]
        return sorted(foods) or parts[-1:]

    def _is_produce(self, entry: str) -> bool:
        return bool(self.lexicon.kinds(entry) & {"vegetable", "herb", "fruit", "spice"})

    def _compound(self, tokens: Tokens, foods: list[int]) -> tuple[int, str]:
        """The place of the head noun, and the entry that it makes with the words around it."""
        head = foods[-1]
        words, entry = tokens[head].words, tokens[head].value
        for token in tokens[head + 1 :]:
            if token.role in _NAMING and (longer := self._foods.get(words + token.words)):
                words, entry = words + token.words, longer
        inverted = False
        for at in range(head - 1, -1, -1):
            token = tokens[at]
            inverted |= token.role is Role.OF
            joined = words + token.words if inverted else token.words + words
            longer = self._foods.get(joined) if token.role is not Role.UNIT else None
            if longer and (token.role in _NAMING or not (inverted or self.worsens(entry, longer))):
                words, entry = joined, longer
            elif at in foods:
                entry = self._modified(token.value, entry)
        return head, entry

    def _modified(self, modifier: str, head: str) -> str:
        """The entry for two foods in one name. It keeps both only if a diet would care."""
        if head in self.lexicon.kinds(modifier):
            return modifier
        both = f"{modifier} {head}"
        if modifier in self.lexicon.kinds(head) or both not in self.lexicon:
            return modifier if self.worsens(modifier, head) else head
        return both if self.ranks(both) != self.ranks(head) else head

    def marked(self, entry: str, tokens: Sequence[Token]) -> str:
        """An entry under the marks among these tokens, less those that lower nothing in it."""
        marks = {token.value for token in tokens if token.role is Role.MARK}
        kinds, high = self.lexicon.kinds(entry), self.lexicon.high(entry)
        if any(token.role is Role.IMITATION for token in tokens) and kinds & _ANIMALS:
            marks.add("vegetarian")
        if "fat" in high and "oil" not in kinds and any(t.words in _LIGHT for t in tokens):
            marks |= {"low-fat"} if kinds & {"dairy", "condiment", "fat"} else set()
        for name in sorted(marks, reverse=True):
            mark = self.lexicon.marks[name]
            if (mark.free_of or mark.lowers[0] in high) and f" {name} " not in f" {entry}":
                entry = f"{name} {entry}" if f"{name} {entry}" in self.lexicon else entry
        return entry

    def _harmless(self, tokens: Tokens, at: int, head: int, entry: str) -> bool:
        """Whether an unknown word is only a brand, or the variety of a plain food."""
        after = [token.role for token in tokens[at + 1 :]]
        if Role.BRAND in after:
            return True
        if at > head or Role.MADE_WITH in after[:1]:
            return False
        kinds = self.lexicon.kinds(entry)
        plain = bool(kinds & _PLAIN_FOODS) and "prepared dish" not in kinds
        return plain and tokens[head].words not in OPEN and tokens[head].role is Role.FOOD

    def completed(self, first: Tokens, second: Tokens) -> Tokens:
        """A phrase with the noun that it shares with the next: "chicken [stock] or fish stock"."""
        if not first or not second or second[0].role is Role.AMOUNT:
            return first
        last, nouns = first[-1], [token for token in second if token.role in _NAMING]
        if not nouns or not nouns[-1].value or nouns[-1].role is Role.UNKNOWN:
            return first
        words = tuple(word for token in nouns for word in token.words)
        described = not any(token.role in _NAMING and token.value for token in first)
        for cut in range(0 if described else 1, len(words)):
            entry = self._foods.get(last.words + words[cut:])
            if entry and (last.words not in WHOLE or "chocolate" in entry):
                return (*first[:-1], Token(Role.FOOD, last.words + words[cut:], entry))
        noun = Token(Role.FOOD, words[-1:], self._foods.get(words[-1:], ""))
        if not noun.value:
            noun = nouns[-1]
        if last.role is Role.UNKNOWN or last.role is Role.MARK:
            return (*first, nouns[-1] if last.role is Role.MARK else noun)
        if last.words in ORDINARY and described:
            return (*first, noun)
        stock = last.role is Role.FOOD and noun.value == "broth" and len(words) > 1
        if stock and self.lexicon.kinds(last.value) & (_ANIMALS | {"vegetable"}):
            return (*first, noun) if "broth" not in self.lexicon.kinds(last.value) else first
        return first

    def variety(self, tokens: Tokens, head: Tokens) -> str:
        """The entry that a later phrase makes of the head: "sauce, fish", "cheese (cheddar)"."""
        nouns = [token for token in head if token.role in _NAMING and token.value]
        if not tokens or not nouns or nouns[-1].role is Role.UNKNOWN:
            return ""
        noun, last = nouns[-1], tokens[-1]
        whole = tuple(word for token in tokens for word in token.words)
        for words in (whole, last.words):
            for ending in (noun.words, noun.words[-1:]):
                entry = self._foods.get(words + ending, "")
                if entry and (ending == noun.words or last.role is Role.FOOD):
                    return entry
        is_kind = last.role is Role.FOOD and noun.value in self.lexicon.kinds(last.value)
        return last.value if is_kind else ""

    def inherits(self, tokens: Tokens, before: Tokens) -> Tokens:
        """A bare noun with the modifier before it: "chicken broth or [chicken] stock"."""
        if len(tokens) != 1 or not before or len(before[-1].words) < 2 or not tokens[0].value:
            return tokens
        words: Words = before[-1].words[:-1] + tokens[0].words
        entry = self._foods.get(words)
        if not entry or words == before[-1].words or not self._foods.get(tokens[0].words):
            return tokens
        # "Coconut milk or cream" may well mean cream.
        milder = self.worsens(tokens[0].value, entry, Verdict.violates)
        return tokens if milder else (Token(Role.FOOD, words, entry),)


_LIGHT = (("light",), ("lite",))


def _cleaned(tokens: Tokens) -> str:
    """The name of an unrecognised food, without its amount and preparation."""
    return " ".join(
        token.value if token.role in (Role.UNKNOWN, Role.FOOD, Role.MARK) else " ".join(token.words)
        for token in tokens
        if token.role in (*_NAMING, Role.MARK)
    )
