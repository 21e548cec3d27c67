"""Which flavours a target loses and gains, beyond what its diet calls for."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import polars as pl

from recipedata.dataset.pairs.baskets import Matrix, Numbers, Sides
from recipedata.dataset.pairs.matrices import in_surplus, lists, outside, sets, shares, weighted
from recipedata.food.kitchen import KITCHEN, function_of, is_among
from recipedata.food.lexicon import Lexicon

NOTICED = tomllib.loads((files(__package__) / "flaws.toml").read_text("utf-8"))
#: A flavour is missing from a recipe that has this many times less of it than the other.
FAINTER = 4
_STRENGTHS = {name: float(n) for n, names in NOTICED["strength"].items() for name in names}


class Changes(NamedTuple):
    """Purchases, a row for each pair. An entry is a share of the weight without water and broth."""

    had: Matrix
    has: Matrix
    #: The added foods that take over from those that the diet takes out.
    stand_ins: Matrix
    #: The foods that the diet takes out and that others take over from.
    replaced: Matrix
    #: The other foods whose flavour only one side has. Their shares are times their strengths.
    lost: Matrix
    new: Matrix


class Flavours:
    """The flavour, strength and jobs of each of some purchases."""

    def __init__(self, purchases: pl.Series, lexicon: Lexicon) -> None:
        foods = purchases.to_list()
        self.is_solid = np.array([not is_among(f, NOTICED["thinning"], lexicon) for f in foods])
        self._strengths = np.array([_strength(food, lexicon) for food in foods])
        self._flavours = sets(lists([_flavour(food, lexicon)] for food in foods))
        self._jobs = sets(lists({function_of(f, lexicon), *lexicon.jobs(f)} for f in foods))

    def changes(self, grams: Sides, breaks: Numbers, is_soft: bool) -> Changes:
        """`breaks` is 1 for each purchase that breaks the diet."""
        had, has = (shares(weighted(side, self.is_solid)) for side in grams)
        forced = outside(weighted(had, breaks), has)
        stand_ins = self._matched(outside(has, had), forced)
        replaced = self._matched(forced, stand_ins)
        # A ban excuses more than a limit: beans that were there already can take over from beef.
        excused = replaced if is_soft else self._matched(forced, has)
        before, after = weighted(had, self._strengths), weighted(has, self._strengths)
        lost = outside(self._missing(before, after), excused)
        new = outside(self._missing(after, before), stand_ins)
        return Changes(had, has, stand_ins, replaced, lost, new)

    def _matched(self, ours: Matrix, theirs: Matrix) -> Matrix:
        """Those of our foods that have a job of which theirs do more than a faint part."""
        return in_surplus(ours, FAINTER * theirs - ours, self._jobs)

    def _missing(self, ours: Matrix, theirs: Matrix) -> Matrix:
        """Those of our foods whose flavour is faint or absent in theirs."""
        return in_surplus(ours, ours - FAINTER * theirs, self._flavours)


def _strength(food: str, lexicon: Lexicon) -> float:
    # Cream cheese is a kind of cheese, but it has the function and the strength of cream.
    function = function_of(food, lexicon)
    known = _STRENGTHS.keys() - (KITCHEN["functions"].keys() - {function})
    listed = (name for name in (*lexicon.narrowest_first(food), function) if name in known)
    return _STRENGTHS.get(next(listed, ""), 1.0)


def _flavour(food: str, lexicon: Lexicon) -> str:
    if (function := function_of(food, lexicon)) in NOTICED["one_flavour"]:
        return function
    kinds = reversed(lexicon.narrowest_first(food))
    return next((kind for kind in kinds if kind not in NOTICED["many_flavours"]), food)
