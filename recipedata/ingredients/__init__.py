"""Read ingredient lines: line → name → canonical ingredients → verdicts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from recipedata.ingredients.verdicts import HARD_DIETS, HardDiet, Verdict

if TYPE_CHECKING:
    from recipedata.ingredients.hierarchy import Lexicon, load_lexicon
    from recipedata.ingredients.reader import parse, read_lines

__all__ = ["HARD_DIETS", "HardDiet", "Lexicon", "Verdict", "load_lexicon", "parse", "read_lines"]

# Settings and `--help` need only the diets, so polars and rapidfuzz load on first use.
_LAZY = {
    "Lexicon": "hierarchy",
    "load_lexicon": "hierarchy",
    "parse": "reader",
    "read_lines": "reader",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
