"""Finds the words of a meat's line that its steps use for it, and what a rewrite has garbled."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from operator import ne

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
)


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
