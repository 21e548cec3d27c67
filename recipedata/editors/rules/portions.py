"""Bounds a substitute for meat by the pieces that its line counts: 4 chops become 4 slabs."""

import re

from msgspec.structs import replace

from recipedata.editors.rules.goals import Choice
from recipedata.editors.rules.steps import loses_flesh
from recipedata.food.lexicon.substitutes import ratio_of
from recipedata.food.swaps import covers
from recipedata.recipe.amounts.units import MEASURES
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.lines import Line

#: Cuts of which each person is served one or two.
_PORTION = re.compile(
    r"(?i)\b(?:breasts?|chops|cutlets|drumsticks|fill?ets|halves|legs|medallions|mignons|pieces"
    r"|quarters|shanks|steaks|thighs)\b"
)
_PACKED = re.compile(r"(?i)\b(?:bag|box|can|package)")
_PARTED = re.compile(r"(?i)\b(?:halved|whole|cut (?:\w+ )?(?:in|into))\b")
_CUT_TO_SIZE = ("tofu", "seitan", "tempeh", "jackfruit", "portobello mushroom", "-smoked tofu")
#: The least and the most grams of a substitute for one piece.
_LEAST, _MOST = 114, 227
#: The ounces for a piece whose weight is not known.
_USUAL = 6
#: A cut of which less than this share is eaten has bones.
_BONY = 0.85
#: So many grams of such a cut are replaced in full.
_PANFUL = 1000
#: So few pieces of a stated weight may each be for several people.
_SHARED = 2


def portioned(one: Ingredient, choice: Choice, dish: Dish) -> Choice:
    """The choice with a portion for each piece, and half the salt if that halves the dish."""
    new, line, swap = choice.new or "", one.lines[one.line], choice.swap
    if not loses_flesh(one.food, new, dish.lexicon) or not covers(_CUT_TO_SIZE, new, dish.lexicon):
        return choice
    count = _portions(line) if len(one.lines) == 1 else 0
    has_bones = (line.grams or 0) < _BONY * (line.stated.grams or 0)
    # A line's grams are without its bones, so the swap's own share is not taken of them too.
    if line.grams and count > (_SHARED if line.stated.grams else 0):
        grams = count * min(max(line.grams / count, _LEAST), _MOST)
        swap = replace(swap, amount=f"{grams / line.grams:.3f}")
    elif count and not line.grams:
        swap = replace(swap, amount=f"{count * _USUAL} oz")
    elif has_bones and line.amounts[0].unit not in MEASURES:
        share = max(ratio_of(swap.amount).ratio or 1, min(_PANFUL / (line.grams or 1), 1))
        swap = replace(swap, amount=f"{share:.3f}")
    if dish.share(one) * (1 - (ratio_of(swap.amount).ratio or 1)) > 1 / 3:
        swap = replace(swap, scales=(*swap.scales, ("salt", "1/2")))
    return choice._replace(swap=swap)


def count_of(line: Line) -> str:
    """The number of pieces to cut a substitute into, with its space. Empty if that is open."""
    is_open = _PARTED.search(line.text) or any(one.up_to for one in line.amounts[:1])
    count = _portions(line)
    is_shared = count <= _SHARED and (line.stated.grams or 0) > 1.5 * count * _MOST
    return f"{count} " if count and not is_open and not is_shared else ""


def _portions(line: Line) -> int:
    """How many a line counts, or 0."""
    head, count = line.text.partition(" cut in")[0], int(line.stated.pieces or 0)
    is_counted = count > 1 and line.amounts[0].unit not in MEASURES
    return count if is_counted and _PORTION.search(head) and not _PACKED.search(head) else 0
