"""The words around foods, and the roles that they play in a line."""

import tomllib
from enum import IntEnum, auto
from pathlib import Path

from recipedata.ingredients.words import Words, key


class Role(IntEnum):
    """What a word does. wording.toml lists the words of each role under its lower-case name."""

    FOOD = auto()
    MARK = auto()
    UNKNOWN = auto()
    AMOUNT = auto()
    PLAIN = auto()
    UNIT = auto()
    PART = auto()
    CUT = auto()
    BRAND = auto()
    MADE_WITH = auto()
    IMITATION = auto()
    HEADING = auto()
    EQUIPMENT = auto()
    VESSEL = auto()
    OPTIONAL = auto()
    WISH = auto()
    OF = auto()
    FROM = auto()
    OR = auto()
    AND = auto()
    PLUS = auto()
    WITH = auto()
    EXAMPLE = auto()
    ASIDE = auto()
    SHAPE = auto()


_FOLDER = Path(__file__).parent
_TABLE = tomllib.loads((_FOLDER / "wording.toml").read_text(encoding="utf-8"))


def _listed(name: str) -> list[str]:
    return [wording.strip() for wording in _TABLE.get(name, "").split(",") if wording.strip()]


DESCRIPTORS = (_FOLDER / "descriptors.txt").read_text(encoding="utf-8").split()
UNITS = _listed("unit")
OPEN = frozenset(map(key, _listed("open")))
WHOLE = frozenset(map(key, _listed("whole")))
DISHES = frozenset(map(key, _listed("dish")))
ORDINARY = frozenset(map(key, _listed("ordinary")))
IMPLIES: dict[Words, str] = {key(word): food for word, food in _TABLE["implies"].items()}
ROLES: dict[Words, Role] = {key(word): Role.PLAIN for word in DESCRIPTORS} | {
    key(wording): role for role in Role for wording in _listed(role.name.lower())
}
