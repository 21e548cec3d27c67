"""Settles what a point, a comma or a space between figures means, by the words that follow.

Each rule swaps one character for another, so that every word keeps its place in the line.
"""

from collections.abc import Iterable

from recipedata.recipe.amounts.numbers import FRACTION_SIGNS, SLASHES
from recipedata.recipe.amounts.units import MEASURES, PACKAGES, SPELLINGS, WORDS, listed, plural
from recipedata.recipe.patterns import Replace, Text, rewritten


def _spellings(units: Iterable[str]) -> str:
    wanted = set(units)
    words = (word for word, unit in SPELLINGS.items() if unit in wanted and word[0].isalpha())
    return rf"(?i:{'|'.join(words)})\b"


#: A recipe has thousands only of these, and never thousandths.
_SMALL_UNITS = ("mg", "g", "ml")
_SMALL, _LARGE = _spellings(_SMALL_UNITS), _spellings(MEASURES.keys() - _SMALL_UNITS)
_SINGLES = sorted({*PACKAGES, *listed(WORDS["weighed_singly"])})
_ONE, _SEVERAL = "|".join(_SINGLES), "|".join(map(plural, _SINGLES))
_START = r"(^|[^0-9.,/])"
_REST_OF_RANGE = r"(?: ?(?:-|–|to) ?[0-9][0-9.,]*)?"
_FRACTION = rf"(?:[1-7][{SLASHES}][2-8]|[{FRACTION_SIGNS}])"
_SPACE = "[ \u00a0\u2009\u202f]"

_RULES = (
    # "2 400 g cans" and "4 1/4-pound patties" have a count and then a size.
    Replace(
        rf"{_START}([12]) ([1-9][0-9]{{2}} {_SMALL}[^,;(]*\b(?i:{_ONE}|{_SEVERAL})\b)",
        "${1}${2}×$3",
    ),
    Replace(
        rf"^([2-9]|1[0-2]) ({_FRACTION}-(?:pound|lb|cup|kg|lit[er]{{2}})\.?"
        rf"(?: [a-z-]+){{0,4}} (?:{_SEVERAL})\b)",
        "${1}×$2",
    ),
    # "1 000 g", "1 250 g" and "2 500 g". "4 150 g aubergines" stays a count and a size.
    Replace(rf"{_START}([1-9][0-9]?){_SPACE}(0[0-9]{{2}} ?{_SMALL})", "$1$2,$3"),
    Replace(rf"{_START}(1){_SPACE}([0-9]{{3}}{_SPACE}{_SMALL})", "$1$2,$3"),
    Replace(rf"{_START}(2){_SPACE}(500{_SPACE}{_SMALL})", "$1$2,$3"),
    # "1.000 g" and "1'000 g". The second pass is for the end of a range.
    *[Replace(rf"{_START}([1-9][0-9]?)[.'’]([0-9]{{3}}{_REST_OF_RANGE} ?{_SMALL})", "$1$2,$3")] * 2,
    # "1,250 kg".
    *[Replace(rf"{_START}([1-9][0-9]?),([0-9]{{3}}{_REST_OF_RANGE} ?{_LARGE})", "$1$2.$3")] * 2,
)


def settled(line: Text) -> Text:
    """With a comma between thousands, a point before decimals, and × after a count of sizes."""
    return rewritten(line, *_RULES)
