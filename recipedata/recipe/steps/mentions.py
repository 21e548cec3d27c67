"""Finds the places where one recipe's steps speak of a food."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple, Self

from msgspec import Struct

from recipedata.food.lexicon import HARD_DIETS, Lexicon
from recipedata.food.lexicon.stems import Words, key
from recipedata.recipe.lines.roles import HOMONYMS
from recipedata.recipe.steps import instructions, usage
from recipedata.recipe.steps.context import Context
from recipedata.recipe.steps.phrases import Phrase, Phrasebook, Text, phrasebook, stems_of
from recipedata.recipe.steps.short_forms import Handle, Listed, handle, is_spelled_out, unmarked

_FLESH = frozenset({"meat", "seafood"})
_ANIMAL = _FLESH | {"dairy"}
_PLANTS = frozenset({"fruit", "vegetable"})
_COOKED = frozenset({"baked good", "condiment", "prepared dish", "sweet"})
_IMITATIONS = frozenset(key("faux mock seitan tofu vegan vegetarian"))
_SIDE_STARTS = frozenset({"with", "in", "on", "over", "for", "w", "("})
_CONNECTIVES = frozenset({",", "and", "or"})
_LIST_GAPS = {(",",), ("or",), (",", "or")}
_LINKS = _SIDE_STARTS | _CONNECTIVES | {"a", "the", "of"}
_AMBIGUOUS = usage.VERBS.union(usage.APPLIED)
_CRUSTS = frozenset({("crust",), ("shell",), ("base",)})
_PRESSING = re.compile(
    r"(?i)\b(?:press|pat|spread)\b(?:(?!crust|shell|pastry|dough)[^.]){0,60}"
    r"\b(?:into|onto|in|on|over) (?:(?!crust|shell|pastry)[^.]){0,40}"
    r"\b(?:pan|tin|plate|dish|mou?ld|cup|liner)s?\b|\b(?:for|make|form) (?:the |an? )?crusts?\b"
)
_LINED_TIN = re.compile(
    r"(?i)(?:^|[.\n])(?:(?!crust|shell|pastry|dough)[^.\n])*\b(?:pie|tart) (?:pan|tin|plate|dish)"
    r"(?:(?!crust|shell|pastry|dough)[^.\n])*[.\n]"
)
_FILLED = ("in the ", "into the ", "fill the ")
#: So much of the earlier text is searched for a food's first mention.
_RECALL = 4000

#: Whether a food word is worth the reading of its context, which is the slow part. One with diet
#: wording always is: bacon has no gluten, and vegan bacon may.
Wanted = Callable[[Handle, Listed], bool]


class Mention(NamedTuple):
    """`text`, which is `step[start:end]`, stands for the food `ingredient`."""

    text: str
    ingredient: str
    #: Whether the recipe's list has the food.
    listed: bool
    #: "used" if the cook is told to put it in, and otherwise "suggested".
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
    #: It comes next in a list of foods.
    is_item: bool
    #: The food directly after it, if any, and the next few tokens.
    next_food: Words
    ahead: Words
    is_plural: bool
    is_verb: bool

    @classmethod
    def at(cls, at: int, phrases: list[Phrase], text: Text, written: str, context: Context) -> Self:
        first, stop, words = phrases[at].first, phrases[at].stop, phrases[at].words
        gap = text.stems[phrases[at - 1].stop : first] if at else None
        is_item = gap is not None and _CONNECTIVES.issuperset(gap)
        later = phrases[at + 1 : at + 2]
        next_food = later[0].words if later and later[0].first == stop else ()
        ahead = text.stems[stop : stop + 4]
        is_plural = written[-1] in "sS"
        may_be_verb = words in _AMBIGUOUS and not is_plural
        is_verb = may_be_verb and context.is_verb(food_before=is_item, food_after=bool(next_food))
        beside = text.stems[max(first - 1, 0) : first], text.stems[stop : stop + 1]
        return cls(
            phrases[at],
            written,
            context,
            *beside,
            gap == (),
            is_item,
            next_food,
            ahead,
            is_plural,
            is_verb,
        )


@lru_cache(maxsize=1 << 16)
def is_part(words: Words, entry: str) -> bool:
    """Whether a spelling is of something that recipes make on their way, such as a sauce."""
    return entry not in usage.BOUGHT and not usage.PARTS.isdisjoint((words[-1:], key(entry)[-1:]))


def is_ready_dish(entry: str, book: Phrasebook) -> bool:
    """Whether an entry is a whole dish, which a step is likelier to make than to add."""
    kinds = book.lexicon.kinds(entry)
    return "prepared dish" in kinds and kinds.isdisjoint(usage.BOUGHT)


def flavouring(words: Words, book: Phrasebook) -> str | None:
    """The animal food that a part is named for: cream cheese, of "cream cheese frosting"."""
    entry = None if words[:-1] in usage.SHAPES else book.entries.get(words[:-1])
    return entry if entry and book.lexicon.kinds(entry) & _ANIMAL else None


@lru_cache(maxsize=1 << 16)
def makings(entry: str, book: Phrasebook) -> frozenset[str]:
    """The kinds of food from which a recipe could make this one."""
    kinds = book.lexicon.kinds(entry)
    if not kinds.isdisjoint(usage.BOUGHT):
        return frozenset()
    return frozenset(making for kind in kinds for making in usage.MAKINGS.get(kind, ()))


def _first_use(written: str, text: str) -> re.Match[str] | None:
    is_there = written.lower() in text.lower()
    return re.search(rf"(?i)\b{re.escape(written)}\b", text) if is_there else None


def _may_be_short(words: Words, context: Context) -> bool:
    """Plain "butter" is hardly ever peanut butter, nor "salt and pepper" a bell pepper."""
    if words == ("pepper",):
        return not context.before.endswith(("salt and ", "salt & "))
    return words != ("butter",) or context.is_definite()


class StepReader:
    """Reads a recipe's steps against its title, its list and the steps before them.

    `method` fetches all the steps, which only an unlisted food needs.
    """

    def __init__(
        self,
        title: str,
        ingredients: Iterable[str],
        book: Phrasebook,
        method: Callable[[], Sequence[str | None]] = tuple,
    ) -> None:
        self._method = method
        self._book = book
        self._title = title
        self._listed = Listed(ingredients, book)

    def mentions(
        self, step: str, number: int, wanted: Wanted = lambda *_: True
    ) -> Iterator[Mention]:
        """A step's mentions, in order. `number` is its place in the method."""
        text = Text(step)
        found = self._book.phrases(text, self._listed.handles, self._listed.openers)
        phrases = [source for phrase in found for source in self._parts(phrase, text)]
        for at, phrase in enumerate(phrases):
            is_certain = phrase.marks or is_spelled_out(phrase.words, self._book)
            if is_certain or wanted(handle(phrase.words, self._book), self._listed):
                start, end = text.span(phrase.first, phrase.stop)
                context = Context.around(step, *text.span(*self._choice(at, phrases, text)))
                word = _Word.at(at, phrases, text, step[start:end], context)
                for ingredient, listed, suggested in self._foods(word):
                    use: str | None = "suggested" if suggested else "used"
                    if plant := self._coined_from(word, listed, number, start):
                        # "Cut the eggplant into steaks" names it once.
                        ingredient, listed, use = plant, True, None if context.is_result() else use
                    elif not listed and not suggested:
                        use = self._use_after(word, step, number, start)
                    if use:
                        yield Mention(word.written, ingredient, listed, use, start, end)

    def _choice(self, at: int, phrases: list[Phrase], text: Text) -> tuple[int, int]:
        """The tokens of a phrase, and of its alternative if that breaks the same diets.

        "Add beef or lamb" is then read as adding each, since neither leaves the dish vegetarian.
        """

        def gap(second: int) -> Words | None:
            is_inside = 0 < second < len(phrases)
            return (
                text.stems[phrases[second - 1].stop : phrases[second].first] if is_inside else None
            )

        for first in (at - 1, at):
            if gap(first + 1) == ("or",) and not {gap(first), gap(first + 2)} & _LIST_GAPS:
                one, other = (self._broken_by(phrase) for phrase in phrases[first : first + 2])
                if one and one == other:
                    return phrases[first].first, phrases[first + 1].stop
        return phrases[at].first, phrases[at].stop

    def _broken_by(self, phrase: Phrase) -> set[str]:
        """The diets that an unlisted food breaks."""
        food, lexicon = self._book.name(phrase), self._book.lexicon
        is_unlisted = food and not self._listed.meant_by(phrase, plural=False, loosely=True)
        return {diet for diet in HARD_DIETS if is_unlisted and lexicon.breaks(food or "", diet)}

    def _parts(self, phrase: Phrase, text: Text) -> list[Phrase]:
        """The foods in a phrase. "Butter cake pans" has butter, and no butter cake."""
        words, first, stop = phrase.words, phrase.first, phrase.stop
        if (
            len(words) > 1
            and words[:1] in usage.APPLIED
            and text.stems[stop : stop + 1] in usage.TOOLS
            and not phrase.marks
            and handle(words, self._book) not in self._listed.handles
        ):
            return [Phrase(first, first + 1, words[:1])]
        return self._listed.traced(phrase)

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
        if self._is_ordinary_word(word):
            return []
        loosely = self._has_own(phrase) if applies else _may_be_short(phrase.words, context)
        if names := self._listed.meant_by(phrase, plural=word.is_plural, loosely=loosely):
            return [(name, True, context.is_suggestion()) for name in names]
        entry = self._book.name(phrase)
        if entry is None or context.is_negated() or context.is_name():
            return []
        if applies:
            return [] if context.is_glossed_with(entry) else [(entry, False, self._is_offer(word))]
        if not self._needs_buying(word, entry):
            return []
        is_doubtful = self._is_offer(word) or not self._is_ordered(word, entry)
        is_covered = self._goes_on(entry) or (context.is_covered() and self._is_accompaniment)
        return [(entry, False, is_doubtful or (is_covered and not context.is_stuffed()))]

    def _is_offer(self, word: _Word) -> bool:
        """Whether a sentence is a suggestion, or is for something that this recipe is not."""
        purpose = instructions.purpose(word.context)[-1:]
        is_stage = purpose in usage.PARTS | usage.STAGES or set(purpose) <= set(self._title_words)
        return word.context.is_suggestion() or not (is_stage or self._listed.has_word(*purpose))

    def _is_ordered(self, word: _Word, entry: str) -> bool:
        """Whether the cook is told to put in this food, and not something named after it."""
        context = word.context
        if context.is_made_elsewhere():
            return True
        is_flesh = word.phrase.words != ("meat",) and bool(self._book.lexicon.kinds(entry) & _FLESH)
        is_item = word.is_item or word.previous == ("and",)
        is_noun = word.is_plural or (is_item and not word.next_food) or self._runs_on(word)
        is_noun = is_noun or instructions.ends_name(context)
        return is_noun and instructions.is_ordered(context, is_flesh=is_flesh)

    def _is_ordinary_word(self, word: _Word) -> bool:
        """Whether a spelling with another meaning has it here. A listed food needs less proof."""
        words, context = word.phrase.words, word.context
        if words not in HOMONYMS or words in usage.VERBS:
            return False
        if context.is_put_in(food_before=word.is_item):
            return False
        if handle(words, self._book) not in self._listed.handles:
            return True
        is_noun = word.is_plural or word.is_item or context.follows_noun_cue()
        return not is_noun and not self._listed.has_word(words[-1])

    def _earlier(self, number: int, start: int) -> str:
        """The end of the method's text before this place in this step."""
        end = self._step_starts[number] + start
        return self._text[max(end - _RECALL, 0) : end]

    def _coined_from(self, word: _Word, listed: bool, number: int, start: int) -> str | None:
        """The listed plant that an earlier sentence gave this shape: "cut zucchini noodles"."""
        words = word.phrase.words
        if words not in usage.SHAPES or (listed and self._listed.has_word(words[-1])):
            return None
        text = self._earlier(number, start)
        first = _first_use(word.written, text)
        context = Context.around(text, *first.span()) if first else word.context
        if not context.is_result() and (listed or not first):
            return None
        before = Text(context.before)
        for phrase in reversed(list(self._book.phrases(before))):
            if context.is_result() or phrase.stop == len(before.stems):
                meant = self._listed.meant_by(phrase, plural=False, loosely=False)
                return next(filter(self._is_plant, meant), None)
        return None

    def _use_after(self, word: _Word, step: str, number: int, start: int) -> str | None:
        """What the text so far makes of an unlisted food that its own sentence seems to use."""
        words, text, opening = word.phrase.words, self._earlier(number, start), step[:start]
        is_aside = number > self._first_aside or instructions.opens_aside(opening)
        is_aside = is_aside or (number > 0 and instructions.heads_asides(opening, self._dish))
        if is_aside or self._is_over(text, step):
            return "suggested"
        if word.is_verb or word.written.endswith("ed"):
            return "used"
        if words[-1:] in _CRUSTS and self._has_made_crust(word.context, text):
            return None
        if first := _first_use(word.written, text):
            context = Context.around(text, *first.span())
            if context.is_result() or (words in usage.SHAPES and context.is_name()):
                return None
            is_same = word.context.is_definite() or first.start() >= len(text) - start
            if is_same and context.is_suggestion():
                return "suggested"
        return "used"

    def _is_over(self, text: str, step: str) -> bool:
        """Whether the dish has been served, and this step brings in no more of the list."""
        method = instructions.until_served(text)
        if method is None:
            return False
        new = set(stems_of(step)).difference(stems_of(method))
        return not any(self._listed.surely_has(handle((stem,), self._book)) for stem in new)

    @staticmethod
    def _has_made_crust(context: Context, text: str) -> bool:
        if context.is_bought():
            return False
        is_filled = any(words in context.before[-24:] for words in _FILLED)
        return bool(_PRESSING.search(text) or (is_filled and _LINED_TIN.search(text)))

    def _is_plant(self, entry: str) -> bool:
        return not self._book.lexicon.kinds(entry).isdisjoint(_PLANTS)

    def _runs_on(self, word: _Word) -> bool:
        """Whether the next word is a further food, as in a list without commas.

        It is the rest of one name in "butter squash", and in "goat chevre" where that is listed.
        """
        if not word.next_food:
            return False
        food = self._book.entries.get(word.next_food)
        if word.follows_food or food is None:
            return word.follows_food
        if is_part(word.next_food, food):
            return word.context.is_bought() and word.phrase.words in usage.APPLIED
        return not self._is_plant(food) and food not in self._listed.handles

    def _shares_noun(self, word: _Word) -> bool:
        """Whether it starts a listed food's name, cut short: "oyster and straw mushrooms"."""
        if word.next not in (("and",), ("or",)):
            return False
        nouns = list(takewhile(str.isalpha, word.ahead))[2:]
        names = ((*word.phrase.words, noun) for noun in nouns)
        return any(handle(name, self._book) in self._listed.handles for name in names)

    def _has_own(self, phrase: Phrase) -> bool:
        """Whether "flour the pan" goes with a flour for dusting, or a gluten-free title."""
        is_flour = self._book.entries.get(phrase.words) == "flour"
        is_marked = "gluten-free" in self._book.marks_in(self._title_words)
        return is_flour and (is_marked or self._listed.has_any(usage.DUSTING))

    def _needs_buying(self, word: _Word, entry: str) -> bool:
        """Whether an unlisted word is a further food, and not the dish or a part of it."""
        words, context, kinds = word.phrase.words, word.context, self._book.lexicon.kinds(entry)
        is_made = self._listed.has_any(makings(entry, self._book))
        if words in usage.DISHES and "baked good" in kinds and context.is_made_elsewhere():
            return not is_made and not self._listed.has_word(words[-1])
        # "A lamb cake" and "the Welsh rabbit" are names of dishes.
        if word.next in usage.DISHES or self._repeats_title(word):
            return False
        if words[-1:] in usage.DISHES and self._listed.has_word(words[-1]):
            return False
        if word.next == ("mixture",) or self._shares_noun(word):
            return False
        if context.is_result():
            return False
        if entry in usage.NEEDS and not self._listed.has_any(frozenset(usage.NEEDS[entry])):
            is_meant = context.before.endswith(_FILLED) if words in _CRUSTS else not word.is_plural
            is_promised = self._book.marks_in(self._title_words) or self._is_in_title(words, kinds)
            return is_meant and not is_promised
        if words in usage.VAGUE or words in usage.PARTS:
            return False
        if words in usage.VERBS and not context.follows_noun_cue():
            return False
        if words in usage.SHAPES and (word.follows_food or context.is_taken_out()):
            return False
        if self._is_in_title(words, kinds):
            return False
        if context.is_served_with():
            return True
        if is_part(words, self._book.entries[words]):
            is_foreign = context.is_measured() and not self._listed.covers(entry)
            return context.is_bought() or is_foreign or self._lacks(flavouring(words, self._book))
        if words in usage.DISHES or is_made:
            return False
        if is_ready_dish(self._book.entries[words], self._book):
            return context.is_bought() or context.is_added()
        return True

    def _lacks(self, food: str | None) -> bool:
        """Whether a food is unlisted, and the title promises no imitation of it."""
        if food is None or food in self._listed.handles:
            return False
        return not self._book.marks_in(self._title_words)

    def _repeats_title(self, word: _Word) -> bool:
        """Whether this word and one beside it, which is no link or verb, are the title's."""
        pair = (word.phrase.words[-1], "".join(word.next))
        if (
            word.written.istitle()
            and pair[-1] not in _LINKS
            and pair in pairwise(self._title_words)
        ):
            return True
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
    def _steps(self) -> list[str]:
        return [step or "" for step in self._method()]

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._steps)

    @cached_property
    def _step_starts(self) -> list[int]:
        return list(accumulate((len(step) + 1 for step in self._steps), initial=0))

    @cached_property
    def _first_aside(self) -> int:
        """The step at which notes and variations start. None of the method comes after it."""
        later = range(1, len(self._steps))
        headings = (at for at in later if instructions.heads_asides(self._steps[at], self._dish))
        return next(headings, len(self._steps))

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
        # A dressing with broth in it is a stuffing.
        if self._dish == ("dressing",) and self._listed.has_any(frozenset({"broth"})):
            return False
        return self._dish in usage.ACCOMPANIMENTS


def is_accounted_for(food: str, title: str, ingredients: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether an entry that a line only names in passing ("oil, for the tuna") adds no food.

    It adds none if the recipe lists it in any short form, makes it, or is a sauce to go on it.
    """
    return StepReader(title, ingredients, phrasebook(lexicon)).accounts_for(food)
