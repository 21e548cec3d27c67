"""Find the phrases of a line that each give one quantity, with its unit.

The patterns match a string with one letter for each token: see `tokens._MEANINGS`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recipedata.recipe.amounts.tokens import Token
from recipedata.recipe.amounts.units import LENGTHS, MEASURES, PORTIONS, convert

# "1 1/2", "1-1/2", "one and a half", "two thirds", "twenty-four", "half a dozen".
_NUMBER = r"[nw](?:[-&]?F|-?&-?[aw]?-?q)|[aw]-?q|T-?w|[nFwTq]"
_QUANTITY = rf"(?:(?:{_NUMBER})(?:o?a?-?d)?|a?d|a(?!h*[nFwTq]))"
# "A cup and a half", but not "a cup and a half teaspoon" or "1 cup and 1/2 onion".
_PART_MORE = r"&(?:aq|wq|[qF](?=o|$))(?![-hsoa]*u)"
_PHRASE = re.compile(
    rf"(?:(?P<low>{_QUANTITY})(?:(?:-?[tr]-?|-)h*(?P<high>{_QUANTITY}))?|(?P<vague>v))"
    r"(?P<of>o?a(?![qd])|o(?=[hs]*u))?(?P<words>(?:-?[hsk])*)"
    rf"(?:-?(?P<unit>u)(?P<more>{_PART_MORE})?)?"
    r"|(?P<bare>[hs]*u)"
)


@dataclass(slots=True)
class Phrase:
    #: Its tokens are `start` to `end`.
    start: int
    end: int
    quantity: float | None
    up_to: float | None = None
    unit: str | None = None
    size: str | None = None

    @property
    def middle(self) -> float | None:
        return (self.quantity + self.up_to) / 2 if self.quantity and self.up_to else self.quantity

    @property
    def is_count(self) -> bool:
        return self.unit not in MEASURES and self.unit not in LENGTHS


def _value(tokens: Sequence[Token]) -> float:
    total = last = 0.0
    for token in tokens:
        if token.kind == "d":
            total, last = ((total + last) or 1) * token.value, 0
        elif token.kind == "q":
            last = (last or 1) * token.value
        elif token.kind == "&":
            total, last = total + last, 0
        elif token.value:
            total, last = total + last, token.value
    return (total + last) or 1


def find_phrases(tokens: Sequence[Token], shape: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    at = 0
    while match := _PHRASE.search(shape, at):
        start, at = match.span()
        word = tokens[max(match.end("unit"), match.end("bare"), 1) - 1]
        unit = word.text if match["unit"] or match["bare"] else None
        size = shape.find("s", start, at)
        phrase = Phrase(start, at, None, None, unit, tokens[size].text if size >= 0 else None)
        if match["low"]:
            phrase.quantity = _value(tokens[slice(*match.span("low"))])
            if match["high"]:
                high = _value(tokens[slice(*match.span("high"))])
                if high > phrase.quantity:
                    phrase.up_to = high
                if "d" in match["high"] and "d" not in match["low"] and phrase.up_to:
                    phrase.quantity *= 12
                elif _is_count_and_size(phrase, match[0]):
                    at = match.start("high")
                    phrase = Phrase(start, match.end("low"), phrase.quantity)
            elif match[0] == "nF-u" and "thick" in (t.text for t in tokens[at : at + 2]):
                # "4 1/2-inch-thick slices" are four.
                at = start + 1
                phrase = Phrase(start, at, tokens[start].value)
        if match["more"] and phrase.quantity and not phrase.up_to:
            phrase.quantity += _value(tokens[slice(*match.span("more"))])
        if phrase.unit and word.times != 1:
            phrase.quantity = (phrase.quantity or 1) * word.times
            phrase.up_to = phrase.up_to and phrase.up_to * word.times
        if not _extends(phrases, phrase, shape):
            phrases.append(phrase)
    return phrases


def _is_count_and_size(phrase: Phrase, shape: str) -> bool:
    """Whether a dash parts a count from a size, as in "2 - 14 oz cans", and makes no range."""
    if phrase.is_count or not re.match("[nw]-[nF]", shape) or (count := phrase.quantity) is None:
        return False
    return count.is_integer() and (not phrase.up_to or (count <= 12 and phrase.up_to > 4 * count))


def _extends(phrases: list[Phrase], phrase: Phrase, shape: str) -> bool:
    """Make a range of the last phrase if this one ends it: "1 tsp to 1 tbsp"."""
    if not phrases or not phrase.quantity:
        return False
    last = phrases[-1]
    if shape[last.end : phrase.start] not in ("t", "-") or last.up_to or not last.quantity:
        return False
    high = convert(phrase.quantity, phrase.unit or "", last.unit or "")
    if high is None or high <= last.quantity * (1 if last.unit == phrase.unit else 1.2):
        return False
    last.up_to, last.end = high, phrase.end
    return True


def implies_one(phrase: Phrase, shape: str) -> bool:
    """Whether a unit without a number means one of it: "pinch salt", "can of tuna"."""
    return phrase.unit in PORTIONS or shape[phrase.end : phrase.end + 1] == "o"
