"""Reads the names out of a list of things needed. The lists are untyped, and some are steps."""

import re

from recipedata.howto.language import words

MAX_WORDS = 5

_BULLET = re.compile(r"\s*[•*·-]\s+(.+)")
_ASIDE = re.compile(r"\([^()]*\)")
_END = re.compile(r"[,;:(]|\.\s|\s[-–—]\s|\s(?:for|to|such as|like|if|that|which|with|from)\s")
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞/.-]+|to|of|about")


def things_in(text: str) -> dict[str, list[str]]:
    """The things under each of the list's own headings, which is "" at first."""
    things: dict[str, list[str]] = {}
    heading = ""
    for line in text.splitlines():
        if item := _BULLET.fullmatch(line):
            if name := _name(item[1]):
                things.setdefault(heading, []).append(name)
        elif line.strip():
            heading = line.strip().casefold()
    return things


def _name(item: str) -> str | None:
    plain = _ASIDE.sub(" ", item.lower().replace("’", "'"))
    named = re.sub(r"^\W*\d+ to ", "", plain).split()
    while named and _is_amount(named[0]) and len(named) > 1:
        named = named[1:]
    name = _END.split(" ".join(named))[0].strip(" .!")
    is_short = 0 < len(name.split()) <= MAX_WORDS
    return name if is_short and name not in ("optional", "yield", "note", "servings") else None


def _is_amount(word: str) -> bool:
    is_unit = word.rstrip(".").removesuffix("s") in words.UNITS
    return is_unit or word in words.DETERMINERS or bool(_AMOUNT.fullmatch(word))
