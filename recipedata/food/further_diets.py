"""The diets that a user may ask an editor for, inside a workspace or not."""

from collections.abc import Collection, Iterable
from functools import cache

from recipedata.errors import RecipeDataError, suggest
from recipedata.food.lexicon import HardDiet, Lexicon, load_lexicon

#: The further diets of a new workspace's params.yaml.
FURTHER_DIETS = {
    "vegan": HardDiet(
        ("meat", "seafood", "animal by-product", "dairy", "egg", "honey"), ("vegan", "plant-based")
    ),
    "nut_free": HardDiet(("tree nut", "peanut"), ("nut-free",)),
}


@cache
def default_lexicon() -> Lexicon:
    return load_lexicon(diets=FURTHER_DIETS)


def diet_names(asked: Iterable[str], valid: Collection[str], kind: str = "diet") -> tuple[str, ...]:
    """The diets under their own names: "Gluten-free" is `gluten_free`."""
    names = ["_".join(name.lower().replace("-", " ").split()) for name in asked]
    for name in names:
        if name not in valid:
            raise RecipeDataError(f"There is no {kind} {suggest(name, valid)}")
    return tuple(dict.fromkeys(names))
