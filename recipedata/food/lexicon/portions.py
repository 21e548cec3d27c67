"""What weighing needs to know of a food, in one form and counted in one kind of piece."""

from collections.abc import Mapping
from typing import NamedTuple

from recipedata.food.lexicon.hierarchy import Hierarchy
from recipedata.food.lexicon.nutrition import Link

CUP_ML = 236.588
#: Words for the whole of a food, as it is usually counted.
_WHOLE = {
    *("whole", "medium", "head", "bulb", "ear", "cob", "fillet", "link", "rib", "stalk", "spear"),
    *("pod", "stick", "sheet", "loaf", "rack", "stem", "disk", "disc", "slab", "portion"),
}
#: These mean a whole food unless it weighs more than `_LARGE_GRAMS`.
_WHOLE_IF_SMALL = {"piece": 100, "roll": 70, "ball": 15}
_LARGE_GRAMS = 300
_SIZES = {"mini": 0.2, "small": 0.65, "large": 1.35, "extra large": 1.5, "jumbo": 1.6}
#: Grams of a part that is cut from a food, which is at most a quarter of the food.
_CUTS = {"slice": 20, "wedge": 20, "segment": 15, "strip": 10, "ring": 10, "floret": 12}
#: Grams, for a food that has no weight of its own for the word.
_PIECE_GRAMS = {
    "sprig": 1, "leaf": 0.5, "branch": 3, "bunch": 100, "twist": 1, "grind": 0.1, "shake": 0.3,
    "rasher": 24, "knob": 15, "inch": 8, "cm": 3, "thumb": 20, "can": 400,
}  # fmt: skip
#: Millilitres.
_PIECE_VOLUMES = {
    "drop": 0.05, "smidgen": 0.15, "pinch": 0.3, "dash": 0.6, "sprinkle": 1, "dab": 3,
    "squeeze": 5, "splash": 10, "drizzle": 10, "spoon": 15, "glug": 20, "dollop": 30, "shot": 44,
    "scoop": 100, "handful": 100, "fistful": 100, "ladle": 120, "glass": 240,
}  # fmt: skip
_PACKAGES = (
    "package",
    "packet",
    "pack",
    "box",
    "envelope",
    "sachet",
    "bag",
    "carton",
    "container",
    "tub",
)


class Portion(NamedTuple):
    """A food's role, its USDA description, its figures per 100 g, and its weights."""

    role: str
    description: str | None = None
    calorie: float | None = None
    fat: float | None = None
    carb: float | None = None
    sugar: float | None = None
    density: float | None = None
    piece_grams: float | None = None
    edible: float = 1.0
    drained: float = 1.0


def _piece_grams(piece: str, grams: Mapping[str, float]) -> float | None:
    each = grams.get("each")
    if piece in grams:
        return grams[piece]
    if piece in _WHOLE:
        return each
    if piece in _WHOLE_IF_SMALL:
        return _WHOLE_IF_SMALL[piece] if each and each > _LARGE_GRAMS else each
    if _SIZES.get(piece, 0) > 1 and "large" in grams:
        return grams["large"] * _SIZES[piece] / _SIZES["large"]
    if piece in _SIZES:
        return each and each * _SIZES[piece]
    if piece in _CUTS:
        return min(_CUTS[piece], each / 4) if each else _CUTS[piece]
    if piece in _PIECE_VOLUMES:
        return _PIECE_VOLUMES[piece] * grams.get("cup", CUP_ML) / CUP_ML
    if piece in _PACKAGES:
        return next((grams[word] for word in _PACKAGES if word in grams), None)
    return _PIECE_GRAMS.get(piece)


def portion_of(name: str, link: Link | None, piece: str, lexicon: Hierarchy) -> Portion:
    """`link` has the food's figures and weights, if any are known."""
    role = next(iter(lexicon.groups(name, "roles")), "other")
    if link is None:
        return Portion(role)
    cup = link.grams.get("cup")
    is_solid = lexicon.has_trait(name, "canned in liquid") and "juice" not in lexicon.kinds(name)
    drained = 0.75 if role == "flesh" else 0.6 if is_solid else 1.0
    is_one = piece in ("recipe", "batch", "square") and lexicon.has_trait(name, "made singly")
    weight = _piece_grams("whole" if is_one else piece, link.grams)
    return Portion(
        *(role, link.description, *link.figures),
        *(cup and cup / CUP_ML, weight, link.edible, drained),
    )
