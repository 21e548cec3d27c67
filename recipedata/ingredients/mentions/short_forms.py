"""Which listed ingredient a step means by "the cheese", "the milk" or "the noodles"."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache

from recipedata.ingredients.mentions.phrases import Phrase, Phrasebook
from recipedata.ingredients.mentions.usage import APPLIED, NOT_FOODS, SHORT_FORMS
from recipedata.ingredients.verdicts import SEVERITY
from recipedata.ingredients.words import Words, key

#: A food that only takes its name from one of these is not it: chicken broth, egg noodles.
_ANIMAL_FOODS = frozenset({"meat", "seafood", "egg", "dairy"})


class Fit(IntEnum):
    """How a word fits a listed ingredient, best first."""

    exact = 0  # "cheddar"
    kind = 1  # "cheese" for cheddar
    ending = 2  # "milk" for coconut milk
    part = 3  # "vanilla" for vanilla extract


#: What a step may say: a lexicon entry, in any of its spellings, or words that spell none.
Handle = str | Words


@lru_cache(maxsize=1 << 16)
def handles(ingredient: str, book: Phrasebook) -> Mapping[Handle, Fit]:
    """All that a step may call an ingredient."""
    words = key(ingredient)
    kinds = book.lexicon.kinds(ingredient)
    found: dict[Handle, Fit] = {}
    for first in range(len(words)):
        for stop in range(first + 1, len(words)):
            entry = book.entries.get(words[first:stop])
            if entry and not (kinds and (book.lexicon.kinds(entry) & _ANIMAL_FOODS) - kinds):
                found[entry] = Fit.part
    for first in range(1, len(words)):
        if words[first:] not in NOT_FOODS:
            found[book.entries.get(words[first:], words[first:])] = Fit.ending
    for kind in kinds:
        found[kind] = Fit.kind
        for form in map(key, SHORT_FORMS.get(kind, ())):
            found[book.entries.get(form, form)] = Fit.kind
    found[ingredient if kinds else book.entries.get(words, words)] = Fit.exact
    return found


@lru_cache(maxsize=1 << 16)
def unmarked(ingredient: str, book: Phrasebook) -> str:
    """ "gluten-free pasta" → "pasta"."""
    first, _, rest = ingredient.partition(" ")
    return unmarked(rest, book) if first in book.lexicon.marks and rest else ingredient


class Listed:
    """A recipe's ingredients, by what its steps may call them."""

    def __init__(self, ingredients: Iterable[str], book: Phrasebook) -> None:
        self._book = book
        self._handles = {name: handles(name, book) for name in ingredients}
        self.kinds = frozenset[str]().union(*map(book.lexicon.kinds, self._handles))
        self.handles = frozenset[Handle]().union(*self._handles.values())
        self.openers = {h[0] for h in self.handles if isinstance(h, tuple) and h}

    def meant_by(self, phrase: Phrase, *, plural: bool, loosely: bool) -> list[str]:
        """The ingredients that fit a phrase best. `loosely` admits those that only share a word."""
        entry = self._book.entries.get(phrase.words)
        handle = entry or phrase.words
        fits = {name: by[handle] for name, by in self._handles.items() if handle in by}
        if not loosely:
            fits = {name: fit for name, fit in fits.items() if fit <= Fit.kind}
        if phrase.marks and entry:
            marked = self._book.name(phrase) or entry
            if marked in self._handles:
                return [marked]
        if not fits:
            return self._broader(entry) if entry else []
        best = min(fits.values())
        # "The sugars" are all of them, though one is called just "sugar".
        if best == Fit.kind or (plural and phrase.words in APPLIED):
            best = max(best, Fit.ending if plural or phrase.words != ("butter",) else Fit.kind)
        return [name for name, fit in fits.items() if fit <= best]

    def _broader(self, entry: str) -> list[str]:
        """Listed "pasta" may be a step's "penne", but listed "broth" is not its "beef broth"."""
        lexicon = self._book.lexicon

        def no_worse(plain: str) -> bool:
            return all(
                SEVERITY.index(lexicon.verdict(entry, diet)[0])
                <= SEVERITY.index(lexicon.verdict(plain, diet)[0])
                for diet in lexicon.diets
            )

        kinds = lexicon.kinds(entry)
        plain = {name: unmarked(name, self._book) for name in self._handles}
        return [name for name in plain if plain[name] in kinds and no_worse(plain[name])]
