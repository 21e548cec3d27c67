"""The word lists of usage.toml, in the form in which words are compared."""

import tomllib
from pathlib import Path

from recipedata.food.lexicon.stems import Words, key

_USAGE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _keys(name: str) -> frozenset[Words]:
    return frozenset(map(key, _USAGE[name]))


NOT_FOODS = _keys("not_foods")
TOOLS = _keys("tools")
VERBS = _keys("verbs")
VAGUE = _keys("vague")
PIECES = _keys("pieces")
PARTS = _keys("parts")
DISHES = _keys("dishes")
SHAPES = _keys("shapes")
ACCOMPANIMENTS = _keys("accompaniments")
APPLIED: dict[Words, Words] = {
    key(form): key(food) for food, forms in _USAGE["applied"].items() for form in (food, *forms)
}
BOUGHT: frozenset[str] = frozenset(_USAGE["bought"])
FLOURS: frozenset[str] = frozenset(_USAGE["flours"])
DUSTING: frozenset[str] = frozenset(_USAGE["dusting"])
CARRIERS: frozenset[str] = frozenset(_USAGE["carriers"])
STAND_INS: dict[str, list[str]] = _USAGE["stand_ins"]
MARKS: dict[Words, str] = {key(word): mark for word, mark in _USAGE["marks"].items()}
MAKINGS: dict[str, list[str]] = _USAGE["makings"]
NEEDS: dict[str, list[str]] = _USAGE["needs"]
FORMS = _keys("forms")
PUTTING: frozenset[str] = frozenset(_USAGE["putting"])
HANDLING: frozenset[str] = frozenset(_USAGE["handling"])
STAGES = _keys("stages")
