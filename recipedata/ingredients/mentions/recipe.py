"""Read one recipe's steps for mentions."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from msgspec import Struct

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import Context
from recipedata.ingredients.mentions.phrases import Phrase, Phrasebook, Text, phrasebook, stems_of
from recipedata.ingredients.mentions.short_forms import Handle, Listed, handle, unmarked
from recipedata.ingredients.words import Words, key

_FLESH = frozenset({"meat", "seafood"})
_COOKED = frozenset({"baked good", "condiment", "prepared dish", "sweet"})
_IMITATIONS = frozenset(key("faux mock seitan tofu vegan vegetarian"))
_SIDE_STARTS = frozenset({"with", "in", "on", "over", "for", "w", "("})
_CONNECTIVES = frozenset({",", "and", "or"})
_LINKS = _SIDE_STARTS | _CONNECTIVES | {"a", "the", "of"}
_AMBIGUOUS = usage.VERBS.union(usage.APPLIED)

#: Whether a food word is worth the reading of its context, which is the slow part. One with diet
#: wording always is: bacon has no gluten, and vegan bacon may.
Wanted = Callable[[Handle, Listed], bool]


class Mention(NamedTuple):
    text: str
    ingredient: str
    listed: bool
    use: str
    start: int
    end: int


class _Word(Struct, frozen=True):
    """A phrase in its place. `previous` and `next` are the tokens beside it, if any."""

    phrase: Phrase
    written: str
    context: Context
    previous: Words
    next: Words
    follows_food: bool
    is_plural: bool
    is_verb: bool

    @classmethod
    def at(cls, at: int, phrases: list[Phrase], text: Text, written: str, context: Context) -> Self:
        first, stop, words = phrases[at].first, phrases[at].stop, phrases[at].words
        gap = text.stems[phrases[at - 1].stop : first] if at else None
        is_plural = written[-1] in "sS"
        may_be_verb = words in _AMBIGUOUS and not is_plural
        is_verb = may_be_verb and context.is_verb(
            food_before=gap is not None and _CONNECTIVES.issuperset(gap),
            food_after=at + 1 < len(phrases) and phrases[at + 1].first == stop,
        )
        beside = text.stems[max(first - 1, 0) : first], text.stems[stop : stop + 1]
        return cls(phrases[at], written, context, *beside, gap == (), is_plural, is_verb)


@lru_cache(maxsize=1 << 16)
def is_part(words: Words, entry: str) -> bool:
    """Whether a spelling is of something that recipes make on their way, such as a sauce."""
    return entry not in usage.BOUGHT and not usage.PARTS.isdisjoint((words[-1:], key(entry)[-1:]))


@lru_cache(maxsize=1 << 16)
def makings(entry: str, book: Phrasebook) -> frozenset[str]:
    """The kinds of food from which a recipe could make this one."""
    kinds = book.lexicon.kinds(entry)
    if not kinds.isdisjoint(usage.BOUGHT):
        return frozenset()
    return frozenset(making for kind in kinds for making in usage.MAKINGS.get(kind, ()))


def _may_be_short(words: Words, context: Context) -> bool:
    """Plain "butter" is hardly ever peanut butter, nor "salt and pepper" a bell pepper."""
    if words == ("pepper",):
        return not context.before.endswith(("salt and ", "salt & "))
    return words != ("butter",) or context.is_definite()


class Recipe:
    """A title and an ingredient list, against which steps are read."""

    def __init__(self, title: str, ingredients: Iterable[str], book: Phrasebook) -> None:
        self._book = book
        self._title = title
        self._listed = Listed(ingredients, book)

    def mentions(self, step: str, wanted: Wanted = lambda *_: True) -> Iterator[Mention]:
        """A step's mentions, in order."""
        text = Text(step)
        found = self._book.phrases(text, self._listed.handles, self._listed.openers)
        phrases = [source for phrase in found for source in self._listed.traced(phrase)]
        for at, phrase in enumerate(phrases):
            if phrase.marks or wanted(handle(phrase.words, self._book), self._listed):
                start, end = text.span(phrase.first, phrase.stop)
                word = _Word.at(
                    at, phrases, text, step[start:end], Context.around(step, start, end)
                )
                for ingredient, listed, suggested in self._foods(word):
                    use = "suggested" if suggested else "used"
                    yield Mention(word.written, ingredient, listed, use, start, end)

    def accounts_for(self, food: str) -> bool:
        """Whether an entry is listed, or made here, or only what the recipe is to go on."""
        book, listed = self._book, self._listed
        entry = unmarked(food, book)
        words, kinds = key(entry), book.lexicon.kinds(entry)
        parts = listed.traced(Phrase(0, len(words), words))
        if all(listed.meant_by(part, plural=False, loosely=True) for part in parts):
            return True
        if not kinds:
            return False
        if self._is_in_title(words, kinds) or self._goes_on(entry):
            return True
        if not kinds.isdisjoint(_FLESH):
            return listed.has_any(kinds & _FLESH) and words in usage.DISHES | usage.SHAPES
        is_made = words in usage.DISHES or words in usage.VAGUE or is_part(words, entry)
        return is_made or listed.has_any(makings(entry, book))

    def _foods(self, word: _Word) -> list[tuple[str, bool, bool]]:
        """What a word stands for: each food, whether it is listed, and whether only suggested."""
        phrase, context = word.phrase, word.context
        applies = phrase.words in usage.APPLIED and (word.is_verb or phrase.words[0].endswith("ed"))
        if ((word.is_verb or word.next in usage.TOOLS) and not applies) or context.is_comparison():
            return []
        loosely = self._has_own(phrase) if applies else _may_be_short(phrase.words, context)
        if names := self._listed.meant_by(phrase, plural=word.is_plural, loosely=loosely):
            return [(name, True, context.is_suggestion()) for name in names]
        entry = self._book.name(phrase)
        if entry is None or context.is_negated() or context.is_name():
            return []
        if applies:
            return [(entry, False, context.is_suggestion())]
        if not self._needs_buying(word, entry):
            return []
        return [
            (entry, False, context.is_suggestion() or context.is_remark() or self._goes_on(entry))
        ]

    def _has_own(self, phrase: Phrase) -> bool:
        """Whether "flour the pan" is said in a recipe whose title rules out wheat flour."""
        is_flour = self._book.entries.get(phrase.words) == "flour"
        return is_flour and "gluten-free" in self._book.marks_in(self._title_words)

    def _needs_buying(self, word: _Word, entry: str) -> bool:
        """Whether an unlisted word is a further food, and not the dish or a part of it."""
        words, context, kinds = word.phrase.words, word.context, self._book.lexicon.kinds(entry)
        # "A lamb cake" and "the Welsh rabbit" are names of dishes.
        if word.next in usage.DISHES or self._repeats_title(word):
            return False
        if words in usage.VAGUE or words in usage.PARTS or context.is_result():
            return False
        if words in usage.VERBS and not context.follows_noun_cue():
            return False
        if (word.follows_food and words in usage.SHAPES) or self._is_in_title(words, kinds):
            return False
        if context.is_served_with():
            return True
        if is_part(words, self._book.entries[words]):
            return context.is_bought()
        return words not in usage.DISHES and not self._listed.has_any(makings(entry, self._book))

    def _repeats_title(self, word: _Word) -> bool:
        """Whether this word and the one before it, which is no link or verb, are the title's."""
        if not word.previous or word.previous[0] in _LINKS or word.previous in usage.VERBS:
            return False
        pair = (word.previous[0], word.phrase.words[0])
        return not pair[0].endswith("ed") and pair in pairwise(self._title_words)

    def _is_in_title(self, words: Words, kinds: frozenset[str]) -> bool:
        """Whether the title promises to make this. "Lemon Chicken" does not make its chicken."""
        title = self._title_words
        if words[-1] not in title:
            return False
        if words in usage.SHAPES or not kinds.isdisjoint(_COOKED):
            return not self._is_accompaniment or words[-1:] == self._dish
        if kinds.isdisjoint(_FLESH):
            return words[-1:] == self._dish
        return not _IMITATIONS.isdisjoint(title)

    def _goes_on(self, entry: str) -> bool:
        """Whether the recipe is a sauce or the like, and this is a food to put it on."""
        return bool(self._book.lexicon.kinds(entry) & usage.CARRIERS) and self._is_accompaniment

    @cached_property
    def _title_words(self) -> Words:
        return stems_of(self._title)

    @cached_property
    def _dish(self) -> Words:
        """The title's last food before any side or sauce: soup, in "Pea Soup II with Feta"."""
        stems = self._title_words
        stop = next((at for at, stem in enumerate(stems) if at and stem in _SIDE_STARTS), None)
        return tuple(stem for stem in stems[:stop] if stem in self._book.food_words)[-1:]

    @property
    def _is_accompaniment(self) -> bool:
        return self._dish in usage.ACCOMPANIMENTS


def is_accounted_for(food: str, title: str, ingredients: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether an entry that a line only names in passing ("oil, for the tuna") adds no food.

    It adds none if the recipe lists it in any short form, makes it, or is a sauce to go on it.
    """
    return Recipe(title, ingredients, phrasebook(lexicon)).accounts_for(food)
