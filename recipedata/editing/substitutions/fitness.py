"""Which foods a diet calls for replacing, and which may take their place."""

from recipedata.diets import SOFT_DIETS
from recipedata.ingredients.lexicon import Lexicon, Verdict


def offends(name: str, diet: str, lexicon: Lexicon) -> bool:
    """Whether a food violates a hard diet, or is a main source of what a soft one lowers."""
    if diet in SOFT_DIETS:
        return SOFT_DIETS[diet] in lexicon.high(name)
    return lexicon.verdict(name, diet)[0] is Verdict.violates


def suits(name: str, diet: str, lexicon: Lexicon) -> bool:
    """Whether a food may be a substitute. One that is unknown or varies by brand may not."""
    if diet in SOFT_DIETS:
        return name in lexicon and not offends(name, diet, lexicon)
    return lexicon.verdict(name, diet)[0] is Verdict.ok
