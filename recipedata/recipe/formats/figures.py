"""Reads a field's value as servings, kilocalories or grams, however its writer spelled it."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from recipedata.recipe.amounts.units import GRAMS, SPELLINGS, WORDS

_KCAL_PER_KJ = 1 / 4.184
#: Each spelling of a unit, with its size in kilocalories or in grams.
_ENERGIES = {
    **dict.fromkeys(("kcal", "kcals", "cal", "cals", "calorie", "calories"), 1.0),
    **dict.fromkeys(("kilocalorie", "kilocalories"), 1.0),
    **dict.fromkeys(("kj", "kilojoule", "kilojoules"), _KCAL_PER_KJ),
}
_WEIGHTS = {word: GRAMS[unit] for word, unit in SPELLINGS.items() if unit in GRAMS}
_WEIGHTS |= dict.fromkeys(("μg", "mcg"), 1e-6)
_FIGURE = re.compile(r"(?P<digits>\d[\d.,]*+|\.\d++)\s*+(?P<unit>[^\W\d]*+)")
#: "1,250" and "1.250", but not "245.678".
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\.\d{3}|[1-9]\d\.\d\d0")

_NUMBERS = {**WORDS["numbers"], "dozen": 12}
_WORD = "|".join(_NUMBERS)
_IN_WORDS = re.compile(rf"\b(?:(?:a |one )?(dozen)|({_WORD})(?:[- ]({_WORD}))?)\b")
_COUNT = (
    r"(?:(?:about|approx\.?|approximately|around|up to) )?"
    r"(\d{1,4}(?:\.\d+)?)(?: ?(?:-|–|to|or) ?(\d{1,4}))?"
)
_ADJECTIVES = r"(?:(?!per |each |for |a )[a-z-]+ ){0,2}"
_EATERS = r"(?:servings?|portions?|people|persons?|adults|guests)\b"
#: In order: a count of those who eat, a count after "serves", and a count that stands alone.
_SERVINGS = (
    re.compile(rf"(?<![\w./-]){_COUNT} (?:\([^()]{{1,30}}\) )?{_ADJECTIVES}{_EATERS}"),
    re.compile(
        rf"\b(?:serves?|feeds?|servings|portions) ?:? ?{_COUNT}(?![\d/-]|\.\d| ?(?:g|ml)\b)"
    ),
    re.compile(rf"^(?:(?:makes|yields?|(?:enough )?for):? )?{_COUNT}\.?$"),
)


def servings_of(value: Any) -> float | None:
    """The number in "4", "4 to 6 servings" or "1 cake, serves eight". "24 cookies" gives none."""
    if isinstance(value, list):
        return next(
            filter(None, (servings_of(one) for one in value if not isinstance(one, list))), None
        )
    text = _IN_WORDS.sub(_in_figures, " ".join(str(value).lower().split()))
    found = next(filter(None, (pattern.search(text) for pattern in _SERVINGS)), None)
    return (float(found[1]) + float(found[2] or found[1])) / 2 or None if found else None


def _in_figures(words: re.Match[str]) -> str:
    """Gives one number for "twenty-four" and "two dozen", and a range for "four-six"."""
    first, *rest = (_NUMBERS[word] for word in words.groups() if word)
    if not rest or words[3] == "dozen":
        return str(first * math.prod(rest))
    return str(first + rest[0]) if first >= 20 > rest[0] else f"{first}-{rest[0]}"


def kilocalories_of(value: Any) -> float | None:
    """The energy in "430", "1.250 kcal" or "1800 kJ", or None if it is in no unit of energy."""
    return _measure(value, _ENERGIES)


def grams_of(value: Any) -> float | None:
    """The weight in "12", "1,5 g" or "500 mg", or None if it is in no unit of weight."""
    return _measure(value, _WEIGHTS)


def _measure(value: Any, units: Mapping[str, float]) -> float | None:
    """A value that starts with a figure in one of the units, or is a bare number."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return _typed(value, units) if isinstance(value, str) else None
    return number if 0 <= number < math.inf else None


def _typed(value: str, units: Mapping[str, float]) -> float | None:
    text = unicodedata.normalize("NFKC", value).strip().lower()
    text = re.sub(r"(?<=\d)[ '’](?=\d{3})", "", text)
    found = _FIGURE.match(text)
    if not found or not (found["unit"] in units or found.end("digits") == len(text)):
        return None
    if units.get(found["unit"]) == _KCAL_PER_KJ:
        # "1800 kJ / 430 kcal" needs no conversion.
        found = next((f for f in _FIGURE.finditer(text) if units.get(f["unit"]) == 1), found)
    digits, size = found["digits"], units.get(found["unit"], 1)
    # No dish has a thousand grams of a nutrient, or states thousandths of a calorie.
    if _GROUPED.fullmatch(digits) and (units is _ENERGIES or size < 1):
        digits = re.sub("[.,]", "", digits)
    elif "," in digits:
        grouping = "." if digits.rfind(",") > digits.rfind(".") else ","
        digits = digits.replace(grouping, "").replace(",", ".")
    try:
        number = float(digits) * size
    except ValueError:
        return None
    return (number if size == 1 else round(number, 3)) if number < math.inf else None
