"""The lexicon: each food's spellings, kinds and contents, and its verdict for each hard diet."""

from recipedata.ingredients.lexicon.hierarchy import Lexicon, built_in_lexicon, load_lexicon
from recipedata.ingredients.lexicon.verdicts import HARD_DIETS, HardDiet, Verdict

__all__ = ["HARD_DIETS", "HardDiet", "Lexicon", "Verdict", "built_in_lexicon", "load_lexicon"]
