"""Numbers in figures. NUMBER suits both polars and `re`."""

import re
import unicodedata

FRACTION_SIGNS = "¼-¾⅐-⅞"
SLASHES = "/⁄∕"
#: A digit or a fraction sign in any script. This one is for polars only.
FIGURE = r"\p{N}"
#: The characters of a number, for use in a character class. For polars only.
NUMERALS = f"{FIGURE}{SLASHES}."
#: A fraction, a decimal or a whole number. "1 1/2" is two of them, and so is "200/250".
NUMBER = (
    rf"[{FRACTION_SIGNS}]|[0-9]{{1,2}} ?[{SLASHES}] ?[0-9]+"
    rf"|[⁰¹²³⁴-⁹]+[{SLASHES}][0-9₀-₉]+|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+"
)
_FRACTION = re.compile(rf"([0-9]+) ?[{SLASHES}] ?([0-9]+)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_LARGEST = 1e6


def value_of(number: str) -> float | None:
    """The value of a match of NUMBER, or None if it is no quantity: "0", "1/0", "80/20"."""
    text = unicodedata.normalize("NFKC", number)
    if fraction := _FRACTION.fullmatch(text):
        above, below = fraction.groups()
        # "11/2" is "1 1/2" without its space.
        whole, above = (above[0], above[1]) if len(above) == 2 > len(below) else ("0", above)
        is_proper = 0 < float(above) < float(below) <= 64
        return int(whole) + int(above) / int(below) if is_proper else None
    try:
        value = float(text.replace(",", "" if _THOUSANDS.fullmatch(text) else "."))
    except ValueError:
        return None
    return value if 0 < value < _LARGEST else None
