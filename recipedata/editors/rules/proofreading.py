"""Finds the words of a meat's line that its steps use for it, and what a rewrite has garbled."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from operator import ne

from recipedata.recipe.steps.actions import VERBS

#: Other foods and tools share these names, so they mean the meat only if its own line has them.
_CUTS = re.compile(
    r"(?i)\b(?:breast|brisket|chop|cutlet|drumstick|fill?et|goat|leg|(?:tender)?loin|rack|rib"
    r"|shank|steak|thigh|wing)(?=s?\b)"
)
_OF_ANOTHER = r"(?<!celery )(?<!wire )(?<!oven )(?<!grill )(?<!roasting )(?<!broiler )"
#: "Chop" is also a verb, and one "rack" is nearly always the oven's.
_ONLY_PLURAL = frozenset({"chop", "rack"})
_OBJECT = re.compile(r"\b(?:[Aa]dd|[Aa]rrange|[Pp]lace|over) (?:the )?([a-z]{5,})\b")
_GARBLED = re.compile(
    r"(?i)\b(?:the|and|or|with|of|into|an?|add|until|pour off) ?(?:[.;]|$)"
    r"|\b(?:the|and|or|of|add|until),|\b(?:the|and) (?:and|or)\b(?!/)|, ?[,.]|\(\)"
    r"|\b([a-z-]{3,}) \1\b|\buntil (?:is|are|and)\b"
    r"|\b(tofu|seitan|tempeh|jackfruit) (?:and|with|into|on) (?:the )?\2\b"
    r"|\b(?:crumbs|mushrooms|noodles) \w+-free\b"
    # A sentence without its first word, a test without its subject, and one food mixed together.
    r"|^(?-i:[a-z])|\buntil (?:shreds|falls|pulls|flakes|registers|reaches)\b"
    r"|\b(?:mix|stir|whisk) together (?:the )?\w+(?:\.| and (?:serve|set)\b)"
)
#: An item of a list, and then the same again.
_TWICE = re.compile(
    r"(?i)(?<![\w/-])(?<!\d )((?:\d[\d/ ]* )?[a-z-]+(?: [a-z-]+){0,2})(?:,|,? and) (?:the )?\1"
    r"(?=[,.;]| (?:and|in|into|to|until)\b)"
)
_OPENS_AN_ITEM = VERBS | {"the", "with", "in", "together"}


def cuts_in(line: str) -> re.Pattern[str] | None:
    """Matches what a step may call the meat of this line: "fillet", for "1 salmon fillet"."""
    cuts = sorted({cut.lower() for cut in _CUTS.findall(line)})
    words = "|".join(f"{cut}s" if cut in _ONLY_PLURAL else f"{cut}s?" for cut in cuts)
    whole = rf"(?i){_OF_ANOTHER}\b(?:{words})\b(?: meat\b)?(?!-| of celery| cheese)"
    return re.compile(whole) if cuts else None


def garbled(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """Each new step that has more broken phrases than the old one in its place."""
    for was, now in zip(old, new, strict=True):
        if len(_GARBLED.findall(now)) > len(_GARBLED.findall(was)):
            yield now


def said_once(old: str, new: str) -> str:
    """The new step, less each item that a list of it now has twice in a row.

    >>> said_once("Heat 1 tsp lard, 1 tsp oil, and salt.", "Heat 1 tsp oil, 1 tsp oil, and salt.")
    'Heat 1 tsp oil, and salt.'
    """

    def once(found: re.Match[str]) -> str:
        # In "soy milk and milk", the first item has another word.
        before = new[max(found.start() - 20, 0) : found.start()].lower().split()[-1:]
        is_whole = all(word in _OPENS_AN_ITEM or word.endswith(",") for word in before)
        return found[1] if is_whole and found[0] not in old else found[0]

    return new if new == old else _TWICE.sub(once, new)


def respelled(steps: Sequence[str], names: Iterable[str]) -> list[str]:
    """The steps with a name put right where it is an object twice, with the same letter wrong.

    >>> respelled(["Peel pears. Arrange peats. Pour it over peats. Beat to soft peaks."], ["pears"])
    ['Peel pears. Arrange pears. Pour it over pears. Beat to soft peaks.']
    """
    objects = Counter(_OBJECT.findall(" ".join(steps)))
    for name, word in product(names, (word for word, count in objects.items() if count > 1)):
        is_like = len(word) == len(name) and (word[:3], word[-1]) == (name[:3], name[-1])
        if is_like and sum(map(ne, word, name)) == 1:
            steps = [re.sub(rf"\b{word}\b", name, step) for step in steps]
    return list(steps)
