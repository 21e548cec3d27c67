"""The lexicon: a food's kinds, verdicts, allergens, purchase, jobs, substitutes and nutrition."""

from recipedata.food.allergens import ALLERGENS
from recipedata.food.lexicon.facts import (
    DIET_COLUMNS,
    Lexicon,
    built_in_lexicon,
    given_or_built_in,
    read_lexicon,
)
from recipedata.food.lexicon.portions import Portion
from recipedata.food.lexicon.substitutes import Ratio, Rule, Rulebook
from recipedata.food.lexicon.verdicts import (
    ALLERGEN_CONCERNS,
    HARD_DIETS,
    HardDiet,
    Verdict,
    diet_names,
)

__all__ = [
    "ALLERGENS",
    "ALLERGEN_CONCERNS",
    "DIET_COLUMNS",
    "HARD_DIETS",
    "HardDiet",
    "Lexicon",
    "Portion",
    "Ratio",
    "Rule",
    "Rulebook",
    "Verdict",
    "built_in_lexicon",
    "diet_names",
    "given_or_built_in",
    "read_lexicon",
]
