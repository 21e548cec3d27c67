"""Hard diets, allergens and the four verdicts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from recipedata.errors import RecipeDataError, suggest
from recipedata.food.allergens import ALLERGENS
from recipedata.food.data_files import read_toml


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
    enabled: bool = True


def _listed(table: str, enabled: bool) -> dict[str, HardDiet]:
    diets = read_toml("diets.toml")[table].items()
    return {name: HardDiet(tuple(d["bans"]), tuple(d["marks"]), enabled) for name, d in diets}


HARD_DIETS = _listed("built_in", enabled=True)
FURTHER_DIETS = _listed("further", enabled=False)

#: The lexicon entries that carry each allergen.
ALLERGEN_ENTRIES = {
    name: frozenset(read_toml("allergens.toml")["entries"][name]) for name in ALLERGENS
}
#: The name of each allergen as a concern, among hard diets that may have any name.
ALLERGEN_CONCERNS = {allergen: f"allergen {allergen}" for allergen in ALLERGENS}


def meant_by(entry: str) -> tuple[str, ...]:
    """An entry, and what else someone who avoids it means: all nuts by "nut"."""
    return entry, *read_toml("diets.toml")["also_meant"].get(entry, ())


def diet_names(asked: Iterable[str], valid: Collection[str], kind: str = "diet") -> tuple[str, ...]:
    """The diets under their own names: "Gluten-free" is `gluten_free`. Refuses any not `valid`."""
    names = ["_".join(name.lower().replace("-", " ").split()) for name in asked]
    for name in names:
        if name not in valid:
            raise RecipeDataError(f"There is no {kind} {suggest(name, valid)}")
    return tuple(dict.fromkeys(names))
