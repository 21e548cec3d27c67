"""Turns the amount of a replaced food into that of its substitute, by its ratio or by weight."""

import re
from collections.abc import Iterable

from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.steps import Outcomes, loses_flesh
from recipedata.food.lexicon import Lexicon, Ratio
from recipedata.recipe.amounts import Amount, LeadingAmount, convert, leading_amount, write_amount
from recipedata.recipe.amounts.units import GRAMS, MEASURES, METRIC, ML, SIZES
from recipedata.recipe.lines import Line

#: A substitute for meat comes in these, too.
_SHARED_PIECES = frozenset({"can", "tin", "jar", "slice"})
_PIECE_WORDS = re.compile(
    rf"(?i)(?:(?:{'|'.join(map(re.escape, sorted(SIZES, key=len, reverse=True)))}"
    r"|whole|sized?|or|to|of|free[- ]range),?[ -]+)*"
)
#: A second measure, or the size of a piece.
_ASIDE = re.compile(r"(?i) ?\([^()]*[\d¼-¾⅐-⅞][^()]*\)|,? (?:about|approx\w*\.?) [\d¼-¾][^,()]*")
_FURTHER_AMOUNT = re.compile(r"(?i)\b(?:plus|and|or) [\d¼-¾⅐-⅞]|\+ ?\d")
_SUM = re.compile(r"(?i)\bplus\b|\+|\blbs?\.? \d")
_ADVICE_ON_AMOUNT = re.compile(r"^Use [^.]*(?:as much|spoon)[^.]*\. ?")
#: Each system's units from the largest, with the least that is written in each.
_LADDERS = (
    {"cup": 0.24, "tbsp": 0.99, "tsp": 0},
    {"lb": 0.97, "oz": 0},
    {"kg": 1, "g": 0},
    {"l": 1, "ml": 0},
)


def is_metric(lines: Iterable[Line]) -> bool:
    """Whether more of a recipe's lines are measured in metric units than in ounces and cups."""
    units = [line.amounts[0].unit for line in lines if line.amounts]
    customary = sum(unit in ("oz", "lb", "cup") for unit in units)
    return sum(unit in METRIC for unit in units) > customary


def without_amount(note: str) -> str:
    """A rule's note, less the advice that a converted line has already followed."""
    return _ADVICE_ON_AMOUNT.sub("", note)


def converted(line: Line, outcome: Outcomes, lexicon: Lexicon, *, metric: bool) -> str | None:
    """The line with its old food and the substitute's amount, if that is known to differ."""
    if not line.distinct_foods or (new := outcome(old := line.distinct_foods[0])) in (None, old):
        return None
    ratio = _ratio(old, new or "", line, lexicon)
    if ratio is None or not (leading := leading_amount(line.text)):
        return None
    own, joint, other = line.text[leading.end :].partition(" with ")
    own = _ASIDE.sub("", own)
    is_shared = not joint and any(outcome(food) != new for food in line.distinct_foods)
    if is_shared or _FURTHER_AMOUNT.search(own):
        return None
    if not (amount := _amount(line, leading, ratio, metric)):
        return None
    own = own.lstrip(" ,-")
    own = own[words.end() :] if (words := _PIECE_WORDS.match(own)) else own
    written = _written(amount, signs=bool(re.search(r"[¼-¾⅐-⅞]", line.text)))
    name = " ".join(filter(None, [written, ratio.state, own]))
    return f"{line.text[: leading.start]}{name}{joint}{other}"


def _ratio(old: str, new: str, line: Line, lexicon: Lexicon) -> Ratio | None:
    """That of the food's narrowest kind. Meat that has none is replaced weight for weight."""
    if ratio := lexicon.ratio(old, new):
        return ratio
    has_same_pieces = is_marked(new) or any(one.unit in _SHARED_PIECES for one in line.amounts)
    return Ratio() if loses_flesh(old, new, lexicon) and not has_same_pieces else None


def _amount(line: Line, leading: LeadingAmount, ratio: Ratio, metric: bool) -> Amount | None:
    amounts = leading.amounts
    quantity, up_to, unit = amounts[0]
    if ratio.quantity and not ratio.grams:
        return Amount(ratio.quantity, None, ratio.unit)
    if not quantity:
        return None
    cups = [one for one in line.amounts if one.unit in ML and one.quantity]
    # A bare count, then its volume: "4 egg whites (1/2 cup)".
    if ratio.ratio and cups and unit is None and len(amounts) == 1 and "each" not in line.text:
        return Amount(_middle(cups[0], "cup") * ratio.ratio, None, "cup")
    if ratio.ratio and (unit in ML or (unit in GRAMS and not ratio.grams)):
        is_sum = _SUM.search(line.text[: leading.end])
        size = sum(_middle(one, unit) for one in amounts) if is_sum else _middle(amounts[0], unit)
        middle = size * ratio.ratio
    elif not line.grams:
        return None
    elif ratio.grams and ratio.quantity:
        middle, unit = line.grams / ratio.grams * ratio.quantity, ratio.unit
    elif unit in MEASURES:
        return None
    else:
        is_grams = metric or any(one.unit in METRIC for one in line.amounts)
        unit = "g" if is_grams else "oz"
        middle = line.grams * (ratio.ratio or 1) / GRAMS[unit]
        if line.is_counted and middle > 2:
            # The weight of a piece is only a usual one.
            step = (10 if middle > 50 else 1) if is_grams else (4 if middle > 16 else 1)
            middle = round(middle / step) * step
    scale = middle / ((quantity + (up_to or quantity)) / 2)
    return Amount(quantity * scale, up_to and up_to * scale, unit) if middle > 0 else None


def _middle(amount: Amount, unit: str) -> float:
    quantity = amount.quantity or 0
    return convert((quantity + (amount.up_to or quantity)) / 2, amount.unit or "", unit) or 0


def _written(amount: Amount, *, signs: bool) -> str:
    """In the largest unit of its system that suits it. Cups are used for quarters and thirds."""
    quantity, up_to, unit = amount.quantity or 0, amount.up_to, amount.unit or ""
    for to, least in next((one for one in _LADDERS if unit in one), _LADDERS[0]).items():
        if (value := convert(quantity, unit, to)) is None or value < least:
            continue
        is_plain = any(abs(value * parts - round(value * parts)) < 0.1 for parts in (3, 4))
        if to != "cup" or value > 1 or is_plain:
            return write_amount(value, to, up_to and convert(up_to, unit, to), signs=signs)
    return write_amount(quantity, unit, up_to, signs=signs)
