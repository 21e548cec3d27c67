"""A food's figures, density and piece weight, from which a line's grams and nutrition follow."""

from collections.abc import Mapping
from typing import NamedTuple

from recipedata.food.data_files import read_toml
from recipedata.food.lexicon.hierarchy import Hierarchy
from recipedata.food.lexicon.nutrition import Link

CUP_ML = 236.588
_LARGE_GRAMS = 300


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
    #: The share that is eaten if a line says that it is whole, or on the bone or in its shell.
    edible_whole: float = 1.0
    edible_in_shell: float = 1.0


def _piece_grams(piece: str, grams: Mapping[str, float]) -> float | None:
    """The weight of a piece, from a food's own `grams` by word, or else from pieces.toml."""
    usual, each = read_toml("nutrition/pieces.toml"), grams.get("each")
    sizes: dict[str, float] = usual["sizes"]
    if piece in grams:
        return grams[piece]
    if piece in usual["whole"]:
        return each
    if part := usual["whole_if_small"].get(piece):
        return part if each and each > _LARGE_GRAMS else each
    if sizes.get(piece, 0) > 1 and "large" in grams:
        return grams["large"] * sizes[piece] / sizes["large"]
    if piece in sizes:
        return each and each * sizes[piece]
    if cut := usual["cuts"].get(piece):
        return float(min(cut, each / 4) if each else cut)
    if volume := usual["millilitres"].get(piece):
        return float(volume * grams.get("cup", CUP_ML) / CUP_ML)
    if piece in usual["packages"]:
        return next((grams[word] for word in usual["packages"] if word in grams), None)
    return float(usual["grams"][piece]) if piece in usual["grams"] else None


def _edible(state: str, name: str, lexicon: Hierarchy) -> float:
    """The share in a table of pieces.toml for the narrowest of a food's kinds that has one."""
    shares: dict[str, float] = read_toml("nutrition/pieces.toml")[state]
    kinds = sorted(lexicon.kinds(name) & shares.keys())
    return shares[max(kinds, key=lambda kind: len(lexicon.kinds(kind)))] if kinds else 1.0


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
        *(_edible(state, name, lexicon) for state in ("edible_whole", "edible_in_shell")),
    )
