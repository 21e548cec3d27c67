"""Find the amount that opens a line, and write an amount as a cook would."""

import math
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from recipedata.recipe.amounts.tokens import line_tokens
from recipedata.recipe.amounts.totals import Amount, opening_amounts
from recipedata.recipe.amounts.units import METRIC, plural

_ABBREVIATED = METRIC | {"tsp", "tbsp", "fl_oz", "oz", "lb"}
_PARTS = sorted({Fraction(above, below) for below in (3, 8) for above in range(below + 1)})
_SIGNS = {unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅛⅜⅝⅞"}
#: How far, as a share of the quantity, rounding to a plainer fraction may move it.
_TOLERANCE = 0.05


class LeadingAmount(NamedTuple):
    #: `line[start:end]` is the amount, with its second measure and its package.
    start: int
    end: int
    amounts: list[Amount]


def leading_amount(line: str) -> LeadingAmount | None:
    """The amount that stands before a line's food, if there is one.

    >>> leading_amount("2 (14 oz) cans tomatoes")[:2]
    (0, 14)
    """
    tokens, spans = line_tokens(line)
    if not (found := opening_amounts(tokens)):
        return None
    first, last, amounts = found
    start, end = spans[first][0], spans[last - 1][1]
    has_full_stop = tokens[last - 1].kind == "u" and line[end : end + 1] == "."
    return LeadingAmount(start, end + has_full_stop, amounts)


def _rounded(quantity: float) -> Fraction:
    """The plainest of wholes, halves, thirds, quarters and eighths that is near the quantity."""
    near = [int(quantity) + part for part in _PARTS] + [Fraction(1, 16)]
    nearest = min(filter(None, near), key=lambda value: abs(value - quantity))
    if math.isclose(nearest, quantity, abs_tol=0.005):
        return nearest
    close = [value for value in near if abs(value - quantity) <= _TOLERANCE * quantity]
    return min(close, key=lambda v: (v.denominator, abs(v - quantity)), default=nearest)


def _number(quantity: float, unit: str | None, signs: bool) -> tuple[str, float]:
    if not 0 < quantity < math.inf:
        raise ValueError(f"A quantity must be a number above zero, not {quantity}.")
    if unit in METRIC or quantity < 1 / 20:
        value = round(quantity) if quantity >= 10 else float(f"{quantity:.{2 + (quantity > 1)}g}")
        return f"{value:f}".rstrip("0").rstrip("."), value
    whole, part = divmod(fraction := _rounded(quantity), 1)
    words = [str(number) for number in (whole, part) if number]
    if signs and words[-1] in _SIGNS:
        return "".join([*words[:-1], _SIGNS[words[-1]]]), float(fraction)
    return " ".join(words), float(fraction)


def write_amount(
    quantity: float, unit: str | None = None, up_to: float | None = None, *, signs: bool = False
) -> str:
    """A quantity and its unit: decimals for metric units, and fractions for all others.

    With `signs`, a fraction is one character.

    >>> write_amount(1.5, "cup"), write_amount(0.75, signs=True), write_amount(250.2, "g")
    ('1 1/2 cups', '¾', '250 g')
    """
    numbers = dict(_number(q, unit, signs) for q in (quantity, up_to) if q is not None)
    text = (" to " if any("/" in number for number in numbers) else "-").join(numbers)
    if unit is None:
        return text
    is_plural = max(numbers.values()) > 1 and unit not in _ABBREVIATED
    return f"{text} {plural(unit) if is_plural else unit.replace('_', ' ')}"
