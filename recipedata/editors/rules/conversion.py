"""Turns the amount of a replaced food into that of its substitute, by its ratio or by weight."""

import re
from string import digits

from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.steps import loses_flesh
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon import Lexicon, Ratio
from recipedata.recipe.amounts import Amount, LeadingAmount, convert, leading_amount, write_amount
from recipedata.recipe.amounts.numbers import NUMBER
from recipedata.recipe.amounts.units import GRAMS, MEASURE_WORDS, MEASURES, METRIC, ML, SIZES
from recipedata.recipe.drinks import is_liquid
from recipedata.recipe.lines import Line, read_line

#: The `unit` of a ratio that leaves pieces as pieces, as they are of the same food.
PIECES = "pieces"
#: In grams. A stick is half of it.
_CUP_OF_FAT = 227
#: A substitute for meat comes in these, too.
_SHARED_PIECES = frozenset({"can", "tin", "jar", "slice"})
_PIECE_WORDS = re.compile(
    rf"(?i)(?:(?:{'|'.join(map(re.escape, sorted(SIZES, key=len, reverse=True)))}"
    r"|whole|sized?|or|to|of|free[- ]range),?[ -]+)*"
)
#: A second measure, or the size of a piece.
_ASIDE = re.compile(r"(?i) ?\([^()]*[\d¼-¾⅐-⅞][^()]*\)|,? (?:about|approx\w*\.?) [\d¼-¾][^,()]*")
_SUM = re.compile(r"(?i)\bplus\b|\+|\blbs?\.? \d")
#: A sum that rounding would change by more than this share is written in its two parts.
_NEAR_ENOUGH = 0.08
_SIGN = re.compile(r"[¼-¾⅐-⅞]")
_PARTED = re.compile(r"(?i)\b(?:plus|divided|optional)\b")
_OR_PACKAGE = re.compile(r"(?i)^or (?:can|bottle)s? ")
#: An amount at the end of the words before a food: "1/2 cup (1 stick) of the melted ".
_STATED = re.compile(
    rf"(?i)(?<![\w/.-])(?P<amount>(?:\d+[ -]?)?(?:{NUMBER})(?: to [\d/]+)?"
    rf"(?: ?(?:{'|'.join(sorted(MEASURE_WORDS, key=len, reverse=True))})s?\b\.?)?(?: \([^()]*\))?)"
    r" (?:(?:of|the|remaining|more|cold|warm|hot|[a-z]+ed) ){0,4}$"
)
#: "The remaining tablespoon" is one, and "2 more tablespoons" are two.
_UNSTATED = re.compile(
    r"(?i)(?:\b(remaining|other|last)'? |(\d) more )(?=(?:cup|\w+spoon)s? (?:of )?(?:the )?$)"
)
#: An amount is rounded to these parts of its unit.
_PARTS = {"tsp": (4,), "tbsp": (2,), "cup": (3, 4), "oz": (2,), "fl_oz": (4,), "lb": (4,)}
#: Each system's units from the largest, with the least that is written in each.
_LADDERS = (
    {"cup": 0.24, "tbsp": 0.99, "tsp": 0},
    {"fl_oz": 0},
    {"lb": 0.97, "oz": 0},
    {"kg": 1, "g": 0},
    {"l": 1, "ml": 0},
)


def ratio_for(old: str, new: str, line: Line, lexicon: Lexicon) -> Ratio | None:
    """That of the food's narrowest kind. Meat that has none is replaced weight for weight."""
    if ratio := lexicon.ratio(old, new):
        return ratio
    has_same_pieces = is_marked(new) or any(one.unit in _SHARED_PIECES for one in line.amounts)
    return Ratio() if loses_flesh(old, new, lexicon) and not has_same_pieces else None


def converted(line: Line, ratio: Ratio, *, metric: bool) -> str | None:
    """The line with its old food and the new amount, or None if that is not known."""
    leading = leading_amount(line.text)
    if not leading or not (written := amount_for(line, ratio, metric=metric, or_own=False)):
        return None
    own, joint, other = line.text[leading.end :].partition(" with ")
    own = _ASIDE.sub("", own).lstrip(" ,-")
    if line.is_counted and not written[-1].isnumeric() and (words := _PIECE_WORDS.match(own)):
        own = own[words.end() :]
    if written.isdigit() and written != "1":
        own = re.sub(r"\begg\b(?! \w)", "eggs", own)
    if written in ("1", "1/2") and line.foods:
        own = re.sub(rf"\b({re.escape(line.foods[0])}|slice)e?s\b", r"\1", own)
    # Without their can, "beans" would be dried ones.
    is_uncanned = leading.amounts[0].unit in ("can", "tin") and not re.search(
        r"\b(?:can|tin)", written + " " + own
    )
    name = " ".join(filter(None, [written, ratio.state, "canned" * is_uncanned, own]))
    return f"{line.text[: leading.start]}{name}{joint}{other}"


def amount_for(line: Line, ratio: Ratio | None, *, metric: bool, or_own: bool = True) -> str:
    """The amount that a ratio makes of a line's. Failing that it is the line's own, or empty."""
    leading = leading_amount(line.text)
    if or_own and ratio in (None, Ratio()) and re.match(r"(?i)an? \d[^a-z]*-[a-z]", line.text):
        # "A 3-pound fillet" is three pounds of its substitute.
        ratio = Ratio(1)
    if ratio and (amount := _amount(line, leading, ratio, metric)):
        return _written(amount, signs=bool(_SIGN.search(line.text)))
    own = line.text[leading.start : leading.end] if leading and or_own else ""
    # The size in "4 cups 1/2-inch cubes" is no amount.
    own = re.sub(r"(?<=[a-z]) [\d/]+-inch(?:-thick)?$| \([\d/ ]+-inch$", "", own)
    return own + ")" * (own.count("(") - own.count(")"))


def by_volume(line: Line, lexicon: Lexicon) -> Line:
    """A can or a bottle of a liquid in cups or milliliters, as a part of one is not weighed."""
    leading, size = leading_amount(line.text), line.stated.ml or line.stated.grams
    if not leading or not size or not line.ingredients or leading.amounts[0].unit in MEASURES:
        return line
    food = line.ingredients[0]
    if not is_liquid(food, lexicon) and function_of(food, lexicon) != "liquid":
        return line
    unit = "ml" if any(one.unit in METRIC for one in line.amounts) else "cup"
    amount = _written(Amount(size / ML[unit], None, unit), signs=False)
    return read_line(f"{amount} {_OR_PACKAGE.sub('', line.text[leading.end :].lstrip())}", lexicon)


def summed(line: Line, other: Line) -> str | None:
    """The first line with the amount of both, or None if they cannot be added up."""
    leading, (first, second) = leading_amount(line.text), (line.amounts[0], other.amounts[0])
    if not leading or _PARTED.search(line.text + other.text):
        return None
    if first.unit not in MEASURES:
        return _counted_together(line, other)
    own = _middle(first, first.unit)
    by_weight = own * other.grams / line.grams if line.grams and other.grams else 0
    if not own or not (more := _middle(second, first.unit) or by_weight):
        return None
    total = own + more
    written = _written(Amount(total, None, first.unit), signs=bool(_SIGN.search(line.text)))
    if first.unit == second.unit == "oz":
        # Drinks are measured in quarters of an ounce, which `_written` would round off.
        written = write_amount(total, "oz") if total < 4 else written
    rest = _ASIDE.sub("", line.text[leading.end :])
    read = leading_amount(written + rest)
    if not read or abs(_middle(read.amounts[0], first.unit) / total - 1) > _NEAR_ENOUGH:
        parts = (own, more) if own > more else (more, own)
        written = " plus ".join(
            _written(Amount(one, None, first.unit), signs=False) for one in parts
        )
    return line.text[: leading.start] + written + rest


def _counted_together(line: Line, other: Line) -> str | None:
    """The first line with the count of both, if they are cans or packages of one size."""
    counts = [re.match(r"\d+(?= [(a-z])", one.text) for one in (line, other)]
    unit, *sizes = line.amounts[0].unit, *line.amounts[1:]
    if not unit or not all(counts) or [other.amounts[0].unit, *other.amounts[1:]] != [unit, *sizes]:
        return None
    total = sum(int(count[0]) for count in counts if count)
    return re.sub(rf"\b{unit}\b", f"{unit}s", str(total) + line.text.lstrip(digits), count=1)


def in_a_step(
    before: str, food: str, ratio: Ratio, only: Line | None, lexicon: Lexicon, *, metric: bool
) -> str:
    """The words before a food in a step, with the amount at their end converted, if any.

    With `only`, an amount is converted only if it is that line's.
    """
    stated = _UNSTATED.sub(lambda found: f"{found[1]} 1 " if found[1] else f"{found[2]} ", before)
    if not (found := _STATED.search(stated, max(len(stated) - 60, 0))):
        return before
    line = read_line(f"{found['amount']} {food}", lexicon)
    is_measure = line.amounts and (line.amounts[0].unit in MEASURES or ratio.grams)
    if not is_measure or (only and only.amounts[:1] != line.amounts[:1]):
        return before
    # Rounded parts need not add up to the rounded whole, so the last part is just what is left.
    if ratio.ratio and not only and stated[: found.start()].lower().endswith("remaining "):
        return stated[: found.start()] + re.sub(
            r"^(?:(?:of|the) )+", "", stated[found.end("amount") + 1 :]
        )
    written = amount_for(line, ratio, metric=metric)
    return stated[: found.start()] + written + stated[found.end("amount") :]


def _amount(line: Line, leading: LeadingAmount | None, ratio: Ratio, metric: bool) -> Amount | None:
    if ratio.quantity and not ratio.grams:
        return Amount(ratio.quantity, None, ratio.unit)
    if not leading or not leading.amounts[0].quantity:
        return None
    amounts = leading.amounts
    quantity, up_to, unit = amounts[0].quantity or 0, *amounts[0][1:]
    if ratio.grams and ratio.quantity and not ratio.unit:
        pieces = (line.grams or 0) / ratio.grams * ratio.quantity
        return Amount(max(round(pieces), 1), None, None) if pieces else None
    if ratio.ratio and unit == "stick" and line.grams:
        return Amount(line.grams / _CUP_OF_FAT * ratio.ratio, None, "cup")
    if ratio.ratio and line.is_counted and len(amounts) == 1:
        is_kept = ratio.unit == PIECES or unit in _SHARED_PIECES
        if is_kept and (pieces := quantity * ratio.ratio) >= 1 / 2:
            return Amount(int(pieces + 1 / 2) if pieces >= 1 else 1 / 2, None, unit)
    cups = [one for one in line.amounts if one.unit in ML and one.quantity]
    # A bare count, then its volume: "4 egg whites (1/2 cup)".
    if ratio.ratio and cups and unit is None and len(amounts) == 1 and "each" not in line.text:
        return Amount(_middle(cups[0], "cup") * ratio.ratio, None, "cup")
    if ratio.ratio and unit in MEASURES:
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
    """In the largest unit of its system that suits it, and as round as a cook would measure."""
    quantity, up_to, unit = amount.quantity or 0, amount.up_to, amount.unit or ""
    for to, least in next((one for one in _LADDERS if unit in one), _LADDERS[0]).items():
        if (value := convert(quantity, unit, to)) is not None and value >= least:
            rounded = _rounded(value, to)
            # A little under half a cup is better given in spoons.
            if to != "cup" or value > 0.6 or abs(rounded - value) < 0.03:
                return write_amount(rounded, to, up_to and convert(up_to, unit, to), signs=signs)
    return write_amount(quantity, unit or None, up_to, signs=signs)


def _rounded(value: float, unit: str) -> float:
    parts = (1,) if unit in ("oz", "tbsp") and value > 4 else _PARTS.get(unit, ())
    near = [round(value * n) / n for n in parts if value * n > 1.6 or unit == "cup"]
    return min(near, key=lambda one: abs(one - value), default=value)
