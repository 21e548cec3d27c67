"""The lexicon: each food's spellings, kinds and contents, and its verdict for each hard diet."""

from recipedata.food.lexicon.hierarchy import Lexicon, built_in_lexicon, load_lexicon
from recipedata.food.lexicon.verdicts import HARD_DIETS, HardDiet, Verdict

__all__ = ["HARD_DIETS", "HardDiet", "Lexicon", "Verdict", "built_in_lexicon", "load_lexicon"]
