"""Where an edit lists one food twice, merges the lines or has the steps say which is which."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from recipedata.editors.rules.conversion import summed
from recipedata.editors.rules.method import Passage, Steps
from recipedata.editors.rules.plan import Plan
from recipedata.food.lexicon.stems import key
from recipedata.food.lexicon.substitutes import split_amount
from recipedata.recipe.amounts import leading_amount
from recipedata.recipe.lines import Line, read_line

#: For each old line, its new text or None, and then the lines that come with it.
Lines = list[list[str | None]]
#: An old line's number, and 0 for its own text or 1, 2... for those that come with it.
Place = tuple[int, int]

_STATES_AMOUNT = re.compile(
    r"(?i)(?:[\d¼-¾⅐-⅞]|\b(?:half|remaining|rest|some|more)\b)"
    r"(?:\S* (?!and|or|in\b)[^\s,;]+){0,3} $"
)
_ASIDE = re.compile(r" \(([^()]{1,30})\)")
_ENDS_A_NAME = re.compile(r"[,.;]|$| (?:and|in|into|to|until|over|on|together|with|for)\b")


class _Listed(NamedTuple):
    place: Place
    line: Line
    #: The sentence in which it goes in. None if its swap has its own sentence for it, and of
    #: step -1 if no sentence names it.
    entry: Passage | None

    def is_like(self, other: "_Listed") -> bool:
        """Cold water is like water, but powdered allulose is not like granulated allulose."""
        words, others = {*key(self.line.name)}, {*key(other.line.name)}
        return words <= others or others <= words

    def goes_with(self, other: "_Listed") -> bool:
        return self.entry is other.entry and self.is_like(other)


def without_repeats(lines: Lines, steps: Steps, plan: Plan) -> tuple[Lines, dict[Place, str]]:
    """The lines, with those that go in together merged, and the amounts of those left apart."""
    lines, apart = [list(texts) for texts in lines], dict[Place, str]()
    for group in _repeats(lines, steps, plan):
        kept: list[_Listed] = []
        for one in group:
            at = next((at for at, other in enumerate(kept) if one.goes_with(other)), None)
            if at is None or not (text := summed(kept[at].line, one.line)):
                kept.append(one)
                continue
            kept[at] = kept[at]._replace(line=read_line(text, plan.lexicon))
            for (number, part), new in ((kept[at].place, text), (one.place, None)):
                lines[number][part] = new
        # A step that names only one of the lines may mean both.
        is_told = all(one.entry is None or one.entry.step >= 0 for one in kept)
        for one in (one for one in kept if is_told and sum(map(one.is_like, kept)) > 1):
            if (leading := leading_amount(one.line.text)) and "divided" not in one.line.text:
                amount = one.line.text[leading.start : leading.end]
                apart[one.place] = re.sub(r" \([^()]*\)", "", amount)
    return lines, apart


def say_amount(steps: Steps, foods: Collection[str], amount: str) -> None:
    """Puts an amount after a food where it goes in, unless the step gives one."""
    if not (found := _own_mention(steps, foods)):
        return
    one, at = found
    before, after = one.pieces[at - 1][0], one.pieces[at + 1][0]
    if not _STATES_AMOUNT.search(before[-40:]) and _ENDS_A_NAME.match(after):
        one.pieces[at + 1] = (f" ({amount}){after}", frozenset())


def convert_asides(steps: Steps, foods: set[str], convert: Callable[[str, str], str]) -> None:
    """Converts each amount in brackets after a food, as `convert` does one before it."""
    for one in steps.passages:
        for at, (words, meant) in enumerate(one.pieces):
            if meant and meant <= foods and (aside := _ASIDE.match(after := one.pieces[at + 1][0])):
                amount = convert(f"{aside[1]} ", words).rstrip()
                one.pieces[at + 1] = (f" ({amount}){after[aside.end() :]}", frozenset())


def _own_mention(steps: Steps, foods: Collection[str]) -> tuple[Passage, int] | None:
    """The first sentence, and its piece, that names a line's food by words that mean no other."""
    found = (
        (one, at)
        for one in steps.passages
        for at, (_, meant) in enumerate(one.pieces)
        if meant and meant <= {*foods}
    )
    return next(found, None)


def _repeats(lines: Lines, steps: Steps, plan: Plan) -> Iterator[list[_Listed]]:
    """The lines of each food that the edit repeats. Those that only come with another are last."""
    old, groups = plan.dish.recipe.lines, defaultdict(list)
    for number, texts in enumerate(lines):
        foods = old[number].distinct_foods
        for part, text in enumerate(texts):
            # The steps already tell the lines of one old food apart, as well as they ever did.
            is_several = not part and sum(line.distinct_foods == foods for line in old) > 1
            if not text or is_several:
                continue
            line = old[number] if text == old[number].text else read_line(text, plan.lexicon)
            if line.amounts and len(line.distinct_foods) == 1:
                listed = _Listed((number, part), line, _entry(old[number], part, steps, plan))
                groups[line.distinct_foods].append(listed)
    for group in groups.values():
        if len(group) > 1:
            yield sorted(group, key=lambda one: one.place[1] > 0)


def _entry(line: Line, part: int, steps: Steps, plan: Plan) -> Passage | None:
    if not part:
        foods = line.distinct_foods
        # A line goes in with no other if it is readied in its own step, or its place is not known.
        is_readied = any(plan.by_food[food].swap.first for food in foods if food in plan.by_food)
        found = None if is_readied else _own_mention(steps, foods)
        if not found and not is_readied and foods[0] in plan.flesh:
            # "The meat" goes in as one.
            alike = [food for food in plan.flesh if plan.listed(food) == plan.listed(foods[0])]
            return steps.entry(alike) or Passage(0, [])
        return found[0] if found else Passage(0 if is_readied or steps.entry(foods) else -1, [])
    food, text = plan.added(line)[part - 1]
    if plan.has_own_sentence(food, split_amount(text)[1]):
        return None
    return steps.entry(plan.beside(food))
