"""Hard diets and the four verdicts."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """What a food or a line means for a hard diet."""

    ok = "ok"
    depends = "depends"
    violates = "violates"
    unknown = "unknown"


#: From best to worst. Foods that are eaten together have the worst of their verdicts.
SEVERITY = (Verdict.ok, Verdict.depends, Verdict.unknown, Verdict.violates)


@dataclass(frozen=True)
class HardDiet:
    """The lexicon entries that a diet bans, and the wording that marks a food as fit for it."""

    bans: tuple[str, ...]
    marks: tuple[str, ...] = ()


HARD_DIETS: Mapping[str, HardDiet] = {
    "vegetarian": HardDiet(("meat", "seafood", "animal by-product"), ("vegetarian", "vegan")),
    "gluten_free": HardDiet(("gluten",), ("gluten-free",)),
    "dairy_free": HardDiet(("dairy",), ("dairy-free", "vegan")),
}
