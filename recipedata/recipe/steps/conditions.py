"""Finds the times and temperatures that a sentence states."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recipedata.recipe.amounts.numbers import NUMBER, value_of

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: number for number, word in enumerate(_WORDS.split(), 1)} | {
    "a": 1,
    "an": 1,
    "half a": 0.5,
    "half an": 0.5,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "forty-five": 45,
}
_MINUTES = {"s": 1 / 60, "m": 1, "h": 60, "d": 24 * 60}
_FIGURES = rf"(?:\d+[ -]?(?=\d/|[¼-¾]))?(?:{NUMBER})"
_QUANTITY = rf"{_FIGURES}|(?:{'|'.join(sorted(_SPELLED, reverse=True))})\b"
_RANGE = r" ?(?:[-–]|to|or) ?"
_TIME = re.compile(
    rf"(?i)(?<![\w./])(?P<low>{_QUANTITY})(?:{_RANGE}(?P<high>{_QUANTITY}))?"
    r"[ -]?(?:(?:more|additional) )?"
    r"(?P<unit>sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b(?<!\ba second)"
)
_TEMPERATURE = re.compile(
    rf"(?i)(?<![\w./])(?P<low>\d{{2,3}})(?:°?{_RANGE}(?P<high>\d{{2,3}}))?"
    r"(?P<sign> ?[°º˚]|[ -]?deg(?:rees?)?\b\.?)?(?: ?(?P<scale>fahrenheit|celsius|[fc])\b)?"
)
_TURNING = re.compile(r"(?i)\b(?:angle|rotat\w+)\b")


class Time(NamedTuple):
    text: str
    minutes: float
    #: The end of a range.
    up_to: float | None


class Temperature(NamedTuple):
    text: str
    degrees: int
    #: The end of a range.
    up_to: int | None
    #: "F" or "C", or None if the sentence does not say.
    scale: str | None


def times_in(sentence: str) -> Iterator[Time]:
    """Each in order. "1 hour 20 minutes" is two of them."""
    for found in _TIME.finditer(sentence):
        unit = _MINUTES[found["unit"][0].lower()]
        if low := _value(found["low"]):
            high = _value(found["high"] or "")
            yield Time(found[0], low * unit, high * unit if high else None)


def temperatures_in(sentence: str) -> Iterator[Temperature]:
    for found in _TEMPERATURE.finditer(sentence):
        scale = found["scale"][0].upper() if found["scale"] else None
        # "12 c flour" is cups, and "rotate 90 degrees" is an angle.
        is_sure = scale and (found["sign"] or int(found["low"]) >= 100)
        if is_sure or (found["sign"] and not _TURNING.search(sentence)):
            high = int(found["high"]) if found["high"] else None
            yield Temperature(found[0], int(found["low"]), high, scale)


def _value(quantity: str) -> float:
    """0 if it is no number. A whole number and a fraction are added."""
    parts = (value_of(number) or 0 for number in re.findall(NUMBER, quantity))
    return _SPELLED.get(quantity.lower()) or sum(parts)
