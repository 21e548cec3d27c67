"""How to put the usual food back for a substitute. data/substitutes/reversals.toml explains it."""

import re
from functools import cache

from msgspec import Struct, convert

from recipedata.food.data_files import read_toml

_FILE = "substitutes/reversals.toml"


class Reversal(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    usual: str
    said: str = ""
    also: dict[str, str] = {}
    names_dish: bool = False
    grams: float = 0
    unit: str | None = None
    step: float = 1
    line: str = ""
    title: str = ""
    steps: str = ""
    unless: str = ""


@cache
def reversals() -> dict[str, dict[str, Reversal]]:
    """For each diet, each substitute's name with its reversal."""
    data = read_toml(_FILE)
    return {diet: convert(data[diet], dict[str, Reversal]) for diet in data["claims"]}


@cache
def pattern(words: str) -> re.Pattern[str]:
    """A pattern of the file, compiled. Its text suits polars too."""
    named = read_toml(_FILE)["words"]
    while name := re.search(r"<(\w+)>", words):
        words = words.replace(name[0], f"(?:{named[name[1]]})")
    return re.compile(rf"(?i)\b(?:{words.replace(' ', '[ -]')})\b")


def telltales(diet: str) -> re.Pattern[str]:
    """Words that show that a recipe was written for a diet."""
    words = read_toml(_FILE)["telltales"]
    return pattern(f"{words['all']}|{words[diet]}")


def claims(diet: str) -> re.Pattern[str]:
    """The words with which a title claims a diet."""
    return pattern(read_toml(_FILE)["claims"][diet])
