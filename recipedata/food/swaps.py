"""Reads what the rule editor knows of cooking: swaps, additions, situations and methods.

Each file in `data/substitutes/` opens with what its fields mean.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from recipedata.food.data_files import read_toml
from recipedata.food.kitchen import function_of, lists_first
from recipedata.food.lexicon import Lexicon

#: The values of a swap's `use` that name no substitute.
SAME, NONE = "same", "none"


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a data file. A misspelled field is an error."""


class Swap(_Data, frozen=True):
    """What a cook does about a food in one situation, and all that follows from it."""

    foods: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    use: str = ""
    words: str = ""
    said: str = ""
    also: tuple[str, ...] = ()
    amount: str = ""
    add: tuple[str, ...] = ()
    beside: str = ""
    scales: tuple[tuple[str, str], ...] = ()
    first: str = ""
    then: str = ""
    method: tuple[str, ...] = ()
    why: str = ""
    cannot: str = ""
    decides: bool = False


class Addition(_Data, frozen=True):
    """How much of an added food a dish takes, and where it goes in."""

    foods: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    line: str = ""
    beside: tuple[str, ...] = ()
    find: str = ""
    unless: str = ""
    add: tuple[str, ...] = ()
    at: Literal["start", "mixing", "cooking", "simmering", "baking", "end"] = "end"
    step: str = ""
    first: str = ""
    cannot: str = ""


class Situation(_Data, frozen=True):
    """It holds if any of its tests does, and all that it `needs`."""

    title: str = ""
    steps: str = ""
    said: str = ""
    line: str = ""
    has: tuple[str, ...] = ()
    share: float = 0
    grams: float = 0
    needs: tuple[str, ...] = ()


class Rewrite(_Data, frozen=True):
    """One change to the sentences of a method."""

    find: str = ""
    put: str = ""
    drop: Literal["", "clause", "sentence"] = ""
    over: float = 0
    passes: str = ""
    when: tuple[str, ...] = ()
    doing: tuple[str, ...] = ()
    anywhere: bool = False
    unless: str = ""
    later: str = ""
    not_after: str = ""
    once: bool = False


class Method(_Data, frozen=True):
    """What a swap does to the steps."""

    why: str
    rewrites: tuple[Rewrite, ...]
    leftover: str = ""
    out_of_order: str = ""
    needless: tuple[str, ...] = ()
    needed: str = ""


@cache
def swaps_for(goal: str) -> tuple[Swap, ...]:
    """Those of a built-in diet or of "removal", the best first."""
    return msgspec.convert(read_toml(f"substitutes/swaps/{goal}.toml")["swap"], tuple[Swap, ...])


@cache
def additions() -> tuple[Addition, ...]:
    return msgspec.convert(read_toml("substitutes/additions.toml")["add"], tuple[Addition, ...])


@cache
def situations() -> dict[str, Situation]:
    return msgspec.convert(read_toml("substitutes/situations.toml"), dict[str, Situation])


@cache
def methods() -> dict[str, Method]:
    return msgspec.convert(read_toml("substitutes/methods.toml"), dict[str, Method])


@cache
def pattern(words: str) -> re.Pattern[str]:
    """A pattern of the data files, which may run over several lines."""
    return re.compile(re.sub(r"\n *", "", words), re.IGNORECASE)


def covers(listed: Iterable[str], food: str, lexicon: Lexicon) -> bool:
    """Whether a list has a food: by the narrowest of its kinds, or as "any" of its function."""
    return lists_first(listed, _kinds(food, lexicon))


@lru_cache(maxsize=1 << 16)
def _kinds(food: str, lexicon: Lexicon) -> tuple[str, ...]:
    return (*lexicon.narrowest_first(food), f"any {function_of(food, lexicon)}", "any")
