"""Read one recipe's steps for mentions."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import Context
from recipedata.ingredients.mentions.phrases import Phrase, Phrasebook, Text
from recipedata.ingredients.mentions.short_forms import Listed

_FLESH = frozenset({"meat", "seafood"})
_SIDE_STARTS = frozenset({"with", "in", "on", "over", "for", "w", "("})
_CONNECTIVES = frozenset({",", "and", "or"})


class Mention(NamedTuple):
    text: str
    ingredient: str
    listed: bool
    use: str
    start: int
    end: int


class Recipe:
    """A title and an ingredient list, against which steps are read."""

    def __init__(self, title: str, ingredients: Iterable[str], book: Phrasebook) -> None:
        self._book = book
        self._title = title
        self._listed = Listed(ingredients, book)

    def mentions(self, step: str) -> Iterator[Mention]:
        text = Text(step)
        phrases = list(self._book.phrases(text, self._listed.handles, self._listed.openers))
        for at, phrase in enumerate(phrases):
            start, end = text.span(phrase.first, phrase.stop)
            context = Context.around(step, start, end)
            previous = phrases[at - 1] if at else None
            gap = text.stems[previous.stop : phrase.first] if previous else None
            is_verb = (phrase.words in usage.VERBS or phrase.words in usage.APPLIED) and (
                context.is_verb(
                    food_before=gap is not None and _CONNECTIVES.issuperset(gap),
                    food_after=any(p.first == phrase.stop for p in phrases[at + 1 : at + 2]),
                )
            )
            applies = phrase.words in usage.APPLIED and (is_verb or step[start:end].endswith("ed"))
            is_tool = text.stems[phrase.stop : phrase.stop + 1] in usage.TOOLS
            if (not applies and (is_verb or is_tool)) or context.is_comparison():
                continue
            # "Butter" is hardly ever peanut butter, and to flour a board takes real flour.
            loosely = not applies and (phrase.words != ("butter",) or context.is_definite())
            names = self._listed.meant_by(phrase, plural=step[end - 1] in "sS", loosely=loosely)
            use = "suggested" if context.is_suggestion() else "used"
            for name in names:
                yield Mention(step[start:end], name, True, use, start, end)
            entry = self._book.name(phrase)
            if names or not entry or context.is_negated():
                continue
            if gap == () and phrase.words in usage.SHAPES:
                continue
            if not applies and self._is_made(phrase, entry, context):
                continue
            if not applies and self._is_accompaniment:
                use = "suggested"
            yield Mention(step[start:end], entry, False, use, start, end)

    def _is_made(self, phrase: Phrase, entry: str, context: Context) -> bool:
        """Whether an unlisted food is the dish, or a part of it, and so needs no buying."""
        if phrase.words in usage.PARTS:
            return True
        kinds = self._book.lexicon.kinds(entry)
        if phrase.words[-1] in self._dish and (phrase.words in usage.SHAPES or not kinds & _FLESH):
            return True
        if context.is_served_with() and not context.is_definite():
            return False
        return phrase.words in usage.DISHES or any(
            not self._listed.kinds.isdisjoint(usage.MAKINGS.get(kind, ())) for kind in kinds
        )

    @cached_property
    def _dish(self) -> tuple[str, ...]:
        """The title's last word before any side or sauce: "Lentil Soup with Feta" → soup."""
        stems = Text(self._title).stems
        stop = next((at for at, stem in enumerate(stems) if at and stem in _SIDE_STARTS), None)
        return tuple(stem for stem in stems[:stop] if len(stem) > 2 and stem != "iii")[-1:]

    @property
    def _is_accompaniment(self) -> bool:
        return self._dish in usage.ACCOMPANIMENTS
