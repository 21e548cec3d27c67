"""The form in which words are compared: no case, accents, hyphens, apostrophes or plurals."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_APOSTROPHES = re.compile(r"['’‘`´\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_IRREGULAR = {
    "leaves": "leaf",
    "halves": "half",
    "loaves": "loaf",
    "knives": "knife",
    "calves": "calf",
    "feet": "foot",
    "geese": "goose",
    "n": "and",
    "rai": "rai",
    # These plurals are foods, and their singulars are not.
    "bitters": "bitters",
    "greens": "greens",
    "sprinkles": "sprinkles",
    "sweets": "sweets",
}
_ENDINGS = [
    (re.compile(r"(?<=..)(ies|ie|is|i)$"), "y"),
    (re.compile(r"(?<=ch|sh|ss|.x|.o)es?$"), ""),
    (re.compile(r"(?<=..)uses$"), "u"),
    (re.compile(r"(?<=.[^s])s$"), ""),
]


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """One spelling for a word's singular and plural. It need not be a word: cookies → cooky."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("eys"):
        return word[:-1]
    for ending, replacement in _ENDINGS:
        stemmed, changed = ending.subn(replacement, word)
        if changed:
            return stemmed
    return word


def split(text: str) -> list[str]:
    """The lower-case, unaccented words of a text."""
    if not text.isascii():
        text = unicodedata.normalize("NFD", text)
    return _WORD.findall(_APOSTROPHES.sub("", text.lower()).replace("&", " and "))


@lru_cache(maxsize=1 << 16)
def key(text: str) -> Words:
    """What two spellings of one name have in common."""
    return tuple(map(stem, split(text)))
