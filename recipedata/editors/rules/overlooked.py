"""Finds the words of a step that may name a food, though they were read as something else."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.steps import Step
from recipedata.recipe.steps.context import Context
from recipedata.recipe.steps.phrases import Text, phrasebook
from recipedata.recipe.steps.usage import DISHES, PARTS, TOOLS, VAGUE, VERBS

_SELDOM_BOUGHT = DISHES | PARTS | VAGUE | VERBS
_BEFORE_ITEM = re.compile(r"(?:,|\b(?:and|or)) $")
_AFTER_ITEM = re.compile(r",|$| (?:and|or)\b")


class Word(NamedTuple):
    said: str
    food: str
    start: int
    end: int
    #: It is an item of a list: "with rice, fish or greens".
    is_item: bool


def passed_over(step: Step, lexicon: Lexicon) -> Iterator[Word]:
    """Less the words that are seldom a food, unless they are items of what is added or served."""
    book, text = phrasebook(lexicon), Text(step.text)
    read = {at for mention in step.foods for at in range(mention.start, mention.end)}
    for phrase in book.phrases(text):
        start, end = text.span(phrase.first, phrase.stop)
        is_tool = text.stems[phrase.stop : phrase.stop + 1] in TOOLS
        if is_tool or not read.isdisjoint(range(start, end)):
            continue
        near = Context.around(step.text, start, end)
        is_item = bool(_BEFORE_ITEM.search(near.before[-5:]) and _AFTER_ITEM.match(near.after))
        is_item &= near.is_suggestion() or "add " in near.before
        if (is_item or phrase.words not in _SELDOM_BOUGHT) and not near.is_comparison():
            yield Word(step.text[start:end].lower(), book.name(phrase) or "", start, end, is_item)
