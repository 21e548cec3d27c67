"""Read one recipe's steps for mentions."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import Context
from recipedata.ingredients.mentions.phrases import Phrase, Phrasebook, Text
from recipedata.ingredients.mentions.short_forms import Handle, Listed, handle
from recipedata.ingredients.words import Words, key

_FLESH = frozenset({"meat", "seafood"})
_COOKED = frozenset({"baked good", "condiment", "prepared dish", "sweet"})
_IMITATIONS = frozenset(key("faux mock seitan tofu vegan vegetarian"))
_SIDE_STARTS = frozenset({"with", "in", "on", "over", "for", "w", "("})
_CONNECTIVES = frozenset({",", "and", "or"})
_AMBIGUOUS = usage.VERBS.union(usage.APPLIED)

#: Whether a food word is worth the reading of its context, which is the slow part.
Wanted = Callable[[Handle, Listed], bool]


class Mention(NamedTuple):
    text: str
    ingredient: str
    listed: bool
    use: str
    start: int
    end: int


def is_part(words: Words, entry: str) -> bool:
    """Whether a spelling is of something that recipes make on their way, such as a sauce."""
    return entry not in usage.BOUGHT and not usage.PARTS.isdisjoint((words[-1:], key(entry)[-1:]))


def makings(entry: str, book: Phrasebook) -> list[str]:
    """The kinds of food from which a recipe could make this one."""
    kinds = book.lexicon.kinds(entry)
    if not kinds.isdisjoint(usage.BOUGHT):
        return []
    return [making for kind, some in usage.MAKINGS.items() if kind in kinds for making in some]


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

    def mentions(self, step: str, wanted: Wanted) -> Iterator[Mention]:
        """A step's mentions, in order."""
        text, listed = Text(step), self._listed
        found = self._book.phrases(text, listed.handles, listed.openers)
        phrases = [source for phrase in found for source in listed.traced(phrase)]
        for at, phrase in enumerate(phrases):
            if not wanted(handle(phrase.words, self._book), listed):
                continue
            start, end = text.span(phrase.first, phrase.stop)
            written, context = step[start:end], Context.around(step, start, end)
            gap = text.stems[phrases[at - 1].stop : phrase.first] if at else None
            is_verb = phrase.words in _AMBIGUOUS and context.is_verb(
                food_before=gap is not None and _CONNECTIVES.issuperset(gap),
                food_after=any(later.first == phrase.stop for later in phrases[at + 1 : at + 2]),
            )
            applies = phrase.words in usage.APPLIED and (is_verb or phrase.words[0].endswith("ed"))
            is_tool = text.stems[phrase.stop : phrase.stop + 1] in usage.TOOLS
            if ((is_verb or is_tool) and not applies) or context.is_comparison():
                continue
            loosely = not applies and _may_be_short(phrase.words, context)
            names = listed.meant_by(phrase, plural=written[-1] in "sS", loosely=loosely)
            if names:
                use = "suggested" if context.is_suggestion() else "used"
                yield from (Mention(written, name, True, use, start, end) for name in names)
                continue
            entry = self._book.name(phrase)
            if entry is None or context.is_negated() or context.is_name():
                continue
            if applies or self._needs_buying(phrase, entry, context, follows_food=gap == ()):
                suggested = context.is_suggestion() or self._goes_on(entry)
                yield Mention(
                    written, entry, False, "suggested" if suggested else "used", start, end
                )

    def _needs_buying(
        self, phrase: Phrase, entry: str, context: Context, *, follows_food: bool
    ) -> bool:
        """Whether an unlisted word is a further food, and not the dish or a part of it."""
        words, kinds = phrase.words, self._book.lexicon.kinds(entry)
        if words in usage.VAGUE or words in usage.PARTS or context.is_result():
            return False
        if words in usage.VERBS and not context.follows_noun_cue():
            return False
        if (follows_food and words in usage.SHAPES) or self._is_in_title(words, kinds):
            return False
        if context.is_served_with():
            return True
        if is_part(words, self._book.entries[words]):
            return context.is_bought()
        return words not in usage.DISHES and not self._listed.has_any(makings(entry, self._book))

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
        return self._is_accompaniment and bool(self._book.lexicon.kinds(entry) & usage.CARRIERS)

    @cached_property
    def _title_words(self) -> Words:
        return Text(self._title).stems

    @cached_property
    def _dish(self) -> Words:
        """The title's last word before any side or sauce: soup, for "Lentil Soup II with Feta"."""
        stems = self._title_words
        stop = next((at for at, stem in enumerate(stems) if at and stem in _SIDE_STARTS), None)
        named = (stem for stem in stems[:stop] if stem.isalpha() and stem.strip("ivxy"))
        return tuple(stem for stem in named if stem != "recipe")[-1:]

    @property
    def _is_accompaniment(self) -> bool:
        return self._dish in usage.ACCOMPANIMENTS
