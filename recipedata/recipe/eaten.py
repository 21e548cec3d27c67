"""Corrects the weights of a recipe's lines by what only its steps tell.

Frying fat is partly left in the pan, boiling water is drained, and a mix in a jar gets its butter
and eggs in the steps. `uses_in` reads one recipe's steps or a column of them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import Figures
from recipedata.recipe.amounts.numbers import FRACTION_SIGNS
from recipedata.recipe.lines import Line, read_line
from recipedata.recipe.lines.weighing import ABSORBED, BATH, Weight, absorbed, hundredths
from recipedata.recipe.patterns import Replace, Text, contains, lower, matches, rewritten

#: Less fat than this (half a cup) stays in the dish, and less water (1 1/2 cups) boils nothing.
_LEAST_FRYING_GRAMS, _LEAST_BATH_GRAMS = 100, 350
_FATS = "oil|shortening|lard|ghee|dripping|tallow"
_WORDS = r"(?:[a-z0-9/-]+ )"

# Steps are reduced to a letter for each of these events, and the order of the letters decides.
# The first pattern that fits gives the letter.
_WATER_EVENTS = {
    # Water that the list does not measure.
    "u": rf"(?:pot|pan|saucepan|bowl|kettle) of {_WORDS}{{0,3}}water|(?:salted|running|enough|ice"
    rf"|iced|fresh) {_WORDS}?water|water to cover|(?:rinse|refresh) {_WORDS}{{0,3}}water"
    r"|cover (?:[a-z]+ )?with (?:cold |cool )?water",
    # The liquid is saved.
    "s": r"(?:reserv|sav)(?:e|ing) (?:the |all )?(?:[a-z]+ )?(?:water|liquid|broth|stock)"
    rf"|drain {_WORDS}{{0,3}}(?:juice|syrup|into)",
    # It becomes part of the dish.
    "k": r"liquid|broth|stock|soup|stew|syrup|ladle|return|strain|absorb(?:ed|s)?|evaporate[ds]?"
    r"|thick(?:en|ened|ens)?|(?:cooking|soaking) water",
    "w": "water",
    # Other cooking starts.
    "o": rf"drain {_WORDS}{{0,4}}(?:grease|fat|oil|drippings|cans?)|skillet|frying pan|wok|oven"
    r"|bake|brown|browned|fry|saute|grill|dough|batter|blender|processor",
    # Another pot may start.
    "a": "package|separate|another",
    # The water is poured away, or only gives steam.
    "d": r"drain|(?:discard|pour off) (?:the )?(?:[a-z]+ )?water|steamer|trivet",
    # Something that is no food is taken away.
    "": r"remove (?:the )?(?:lid|cover|pan|pot|saucepan|foil|bay|tea|cinnamon|bones?|skins?)",
    # The food is lifted out.
    "l": r"slotted spoon|remove the [a-z]+",
}
_FAT_EVENTS = {
    "": rf"(?:tablespoons?|teaspoons?|tbsp|tsp)\.? {_WORDS}{{0,3}}(?:{_FATS})",
    # Proof that fat is left in the pan.
    "p": rf"deep[- ]?(?:fat )?fr(?:y|yer|ier|ying)|(?:fry {_WORDS}{{0,5}}in|into) (?:the )?hot"
    rf" (?:{_FATS}|fat)|drain {_WORDS}{{0,4}}on {_WORDS}{{0,4}}(?:paper|rack)|towels? to drain"
    r"|(?:discard|pour off) (?:the )?(?:excess |frying )?oil",
    "hop": r"oil (?:to|reaches|registers) (?:about )?(?:3[2-9]|1[6-9])[0-9]f?",
    "o": "oil",
    "s": _FATS,
    "h": "heat|melt|fry",
    ".": r"[.;]\s+",
}

_AMOUNT = (
    rf"(?:(?:[0-9][ -]?)?(?:[0-9]/[0-9]|[{FRACTION_SIGNS}])|[0-9]{{1,4}}(?:\.[0-9]{{1,2}})?"
    "|one|two|three|four)"
)
_MEASURE = r"(?:cups?|sticks?|tablespoons?|tbsps?|ounces?|oz|pounds?|lbs?|g|grams?|ml)\.?"
_PLAIN = (
    "(?:of|soft|softened|melted|cold|warm|unsalted|salted|vegetable|canola|olive|cooking|whole"
    "|large|medium|beaten|slightly|lightly|heavy|sour|white|brown|granulated|packed) "
)
#: After a staple, these name something that the recipe has made.
_MADE = "(?:mixture|syrup|sauce|wash|batter|filling|glaze|solution|chips|mix|roll)"
_MEASURED = "butter(?:milk)?|margarine|oil|shortening|lard|milk|cream(?: cheese)?|sugar|honey"
_STAPLE = (
    rf"{_AMOUNT} ?(?:{_MEASURE} (?:\([^()]{{1,20}}\) )?(?:{_PLAIN}){{0,3}}(?:{_MEASURED})"
    rf"|(?:{_PLAIN}){{0,3}}egg(?:s| whites?| yolks?)?)(?: {_MADE})?(?-u:\b)"
)
#: The rest of a sentence that offers a choice or takes something out.
_NOT_ADDING = (
    r"(?-u:\b)(?:can|may|if|could|instead|substitute|replace|variations?|optional|notes?|reserve"
    r"|reserving|remove|drain|discard|leaving|but|off|should|about|remaining|each|per|serve)(?-u:\b)[^.\n]*"
)


class Uses(NamedTuple):
    """What a recipe's steps do with fat and water. `uses_in` has the pattern for each field."""

    fries_in_oil: bool
    fries_in_solid_fat: bool
    drains_first_water: bool
    drains_last_water: bool
    drains_all_water: bool
    leaves_brine: bool
    #: The measured fats, eggs, milk and sugar that the steps put in, joined by |.
    staples: str


class Weighed(NamedTuple):
    """A line's foods and its weight."""

    foods: Sequence[str]
    weight: Weight


def _events(text: Text, events: dict[str, str]) -> Text:
    def letter(words: str) -> str:
        return next(one for one, pattern in events.items() if contains(words, f"^(?:{pattern})$"))

    return matches(text, rf"(?-u:\b)(?:{'|'.join(events.values())})(?-u:\b)", "", letter)


def uses_in(steps: Text) -> dict[str, Any]:
    """The fields of `Uses`, from the steps joined by line breaks."""
    text = lower(steps)
    water = rewritten(_events(text, _WATER_EVENTS), Replace("uw+", "u"), Replace("w+", "w"))
    # Only what comes before a proof of frying counts.
    fat = matches(_events(text, _FAT_EVENTS), "^.*p", "")
    # The second is "remove the onions", with nothing more said of the pot.
    drained = "w(?:l*d(?:[^sw][^w]*)?|l+o[^ksw]*)$"
    return {
        "fries_in_oil": contains(fat, "ho|oh|op"),
        "fries_in_solid_fat": contains(fat, "hs|sh|sp"),
        "drains_first_water": contains(water, "^[^w]*wl*d(?:[^s]|$)"),
        "drains_last_water": contains(water, drained),
        "drains_all_water": contains(water, f"^[^w]*{drained}"),
        "leaves_brine": contains(text, r"(?:out of|from|discard) (?:the )?brine"),
        "staples": matches(rewritten(text, Replace(_NOT_ADDING, "")), _STAPLE, "|"),
    }


def eaten(lines: Sequence[Weighed], uses: Uses, lexicon: Lexicon) -> list[Weight]:
    """The lines' weights as they are eaten, followed by those of the foods that the steps add."""
    weights = [line.weight for line in lines]
    if (at := _frying_fat(lines, uses, lexicon)) is not None:
        weights[at] = _reduced(weights[at], absorbed(weights[at].grams or 0), ABSORBED)
    if (at := _drained_water(lines, uses, lexicon)) is not None:
        weights[at] = _reduced(weights[at], 0.0, BATH)
    return weights + [line.weight for line in added(lines, uses, lexicon)]


def added(lines: Sequence[Weighed], uses: Uses, lexicon: Lexicon) -> Iterator[Line]:
    """A line for each staple that the steps measure and the list has nothing like."""
    if not uses.staples:
        return
    listed = {like for line in lines for food in line.foods for like in _likeness(food, lexicon)}
    for words in uses.staples.split("|"):
        line = _staple(words, lexicon)
        if line and listed.isdisjoint(like := _likeness(line.ingredients[0], lexicon)):
            listed |= like
            yield line


@lru_cache(maxsize=1 << 14)
def _likeness(food: str, lexicon: Lexicon) -> frozenset[str]:
    """What a step's staple has in common with a listed food that it may stand for."""
    if food not in lexicon:
        return frozenset(food.split())
    is_egg = "egg" in lexicon.kinds(food)
    return frozenset({food, *lexicon.groups(food, "jobs"), *["egg"] * is_egg})


@lru_cache(maxsize=1 << 14)
def _staple(words: str, lexicon: Lexicon) -> Line | None:
    if contains(words, f"{_MADE}$"):
        return None
    line = read_line(words, lexicon)
    return line if line.ingredients and line.weight.figures else None


def _with_role(lines: Sequence[Weighed], role: str, lexicon: Lexicon) -> dict[int, Weight]:
    return {
        at: line.weight
        for at, line in enumerate(lines)
        if line.foods and line.foods[0] in lexicon and lexicon.portion(line.foods[0]).role == role
    }


def _frying_fat(lines: Sequence[Weighed], uses: Uses, lexicon: Lexicon) -> int | None:
    """The largest line of the kind of fat that the steps fry in, unless a line says it is that."""
    if not (uses.fries_in_oil or uses.fries_in_solid_fat):
        return None
    fats = _with_role(lines, "fat", lexicon)
    if any(weight.explanation.startswith(ABSORBED) for weight in fats.values()):
        return None

    def is_fried_in(food: str) -> bool:
        kinds = lexicon.kinds(food)
        if "oil" in kinds:
            return uses.fries_in_oil
        return uses.fries_in_solid_fat and any(contains(kind, _FATS) for kind in kinds)

    grams = {at: w.grams or 0 for at, w in fats.items() if is_fried_in(lines[at].foods[0])}
    most = max(grams, key=grams.__getitem__, default=None)
    return most if most is not None and grams[most] >= _LEAST_FRYING_GRAMS else None


def _drained_water(lines: Sequence[Weighed], uses: Uses, lexicon: Lexicon) -> int | None:
    """The line of water that the steps drain. A list has its waters in the order of their use."""
    if not (uses.drains_first_water or uses.drains_last_water or uses.leaves_brine):
        return None
    waters = _with_role(lines, "water", lexicon)
    waters = {at: w for at, w in waters.items() if "ice" not in lexicon.kinds(lines[at].foods[0])}
    large = [at for at, weight in waters.items() if (weight.grams or 0) >= _LEAST_BATH_GRAMS]
    if not large or any(weight.explanation.startswith(BATH) for weight in waters.values()):
        return None
    if uses.leaves_brine:
        return max(large, key=lambda at: waters[at].grams or 0)
    if uses.drains_all_water:
        return large[-1]
    # Of water that the steps use twice and the list has once, we cannot tell which use it is.
    at = max(waters) if uses.drains_last_water else min(waters)
    return at if len(waters) > 1 and at in large else None


def _reduced(weight: Weight, grams: float, rule: str) -> Weight:
    share, source = grams / (weight.grams or 1), "".join(weight.explanation.partition("; as ")[1:])
    figures = weight.figures and Figures(*(hundredths(share * one) for one in weight.figures))
    return Weight(hundredths(grams), figures, f"{rule}, by the steps{source}")
