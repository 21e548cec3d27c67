"""Finds the times and temperatures that a sentence states."""

import re
from collections.abc import Iterator

from recipedata.recipe.amounts.numbers import NUMBER, value_of

_SPELLED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
    "|forty-five|forty|half an|half a|an|a"
)
_FIGURES = rf"(?:\d+[ -]?(?=\d/|[¼-¾]))?(?:{NUMBER})"
_QUANTITY = rf"{_FIGURES}|(?:{_SPELLED})\b"
_RANGE = r" ?(?:[-–]|to|or) ?"
_TIME = re.compile(
    rf"(?i)(?<![\w./])(?P<low>{_QUANTITY})(?:{_RANGE}(?:{_QUANTITY}))?"
    r"[ -]?(?:(?:more|additional) )?"
    r"(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b(?<!\ba second)"
)
_TEMPERATURE = re.compile(
    rf"(?i)(?<![\w./])(?P<low>\d{{2,3}})(?:°?{_RANGE}\d{{2,3}})?"
    r"(?P<sign> ?[°º˚]|[ -]?deg(?:rees?)?\b\.?)?(?: ?(?P<scale>fahrenheit|celsius|[fc])\b)?"
)
_TURNING = re.compile(r"(?i)\b(?:angle|rotat\w+)\b")


def times_in(sentence: str) -> Iterator[str]:
    """The words of each, in order. "1 hour 20 minutes" is two of them."""
    for found in _TIME.finditer(sentence):
        if found["low"][0].isalpha() or any(map(value_of, re.findall(NUMBER, found["low"]))):
            yield found[0]


def temperatures_in(sentence: str) -> Iterator[str]:
    has_angle = _TURNING.search(sentence)
    for found in _TEMPERATURE.finditer(sentence):
        # "12 c flour" is cups, and "rotate 90 degrees" is an angle.
        is_sure = found["scale"] and (found["sign"] or int(found["low"]) >= 100)
        if is_sure or (found["sign"] and not has_angle):
            yield found[0]
