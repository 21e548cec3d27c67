"""How likely a cook is to accept a target as "this recipe, made to fit".

It is a logistic regression on a few measures of a pair. `benchmarks/fit_closeness.py` fits the
weights in `closeness.toml` to model-labelled pairs.
"""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from recipedata.diets import SOFT_DIETS
from recipedata.pairs.baskets import Matrix, Numbers, Sides, ones, ratio
from recipedata.pairs.profiles import Profiles

MEAT = ("meat", "seafood")
PRODUCE = ("fruit", "legume", "vegetable")
FLAVOURS = ("alcohol", "chocolate", "cocoa powder", "coconut", "peanut", "tree nut")


class Judge:
    """Measures pairs for one diet."""

    def __init__(self, profiles: Profiles, diet: str) -> None:
        self._profiles, self._is_soft = profiles, diet in SOFT_DIETS
        self._offending = profiles.offending(diet)
        self._meat, self._produce, self._flavours = map(
            profiles.of_kinds, (MEAT, PRODUCE, FLAVOURS)
        )

    def closeness(self, pairs: pl.DataFrame, sides: Sides) -> Numbers:
        weights = fitted_weights()
        logits = np.full(len(pairs), weights["bias"])
        for name, values in self.measures(pairs, sides).items():
            logits += weights[name] * values
        return np.round(expit(logits), 3)

    def measures(self, pairs: pl.DataFrame, sides: Sides) -> dict[str, Numbers]:
        """Of pairs with the rows of a `base` and a `target`, and those two's purchases."""
        profiles, base, target = (
            self._profiles,
            pairs["base"].to_numpy(),
            pairs["target"].to_numpy(),
        )
        had, has, shared = ones(sides.base), ones(sides.target), sides.shared()
        removed, added = had - shared, has - shared
        # What the diet takes out, and what does its job, are no changes of the cook's own.
        forced = _among(removed, self._offending)
        stand_ins = _doing_a_job_of(forced, added, profiles.jobs)
        base_bulk, target_bulk = _bulk(sides.base), _bulk(sides.target)
        forced_bulk = _sum(base_bulk.multiply(forced))
        replaced_bulk = np.minimum(forced_bulk, _sum(target_bulk.multiply(stand_ins)))

        base_name, target_name = profiles.words[base], profiles.words[target]
        same_words = base_name.multiply(target_name).tocsr()
        weights, methods = profiles.word_weights, profiles.methods

        def names_only(words: Matrix, foods: Matrix, others: Matrix) -> NDArray[np.bool_]:
            """Whether one of the words calls one of the foods, and none of the others."""
            named = words.multiply(foods @ profiles.called).sign()
            return _sum(named) > _sum(named.multiply(others @ profiles.called).sign())

        measures = {
            "same_dish": profiles.dishes[base] == profiles.dishes[target],
            "name_overlap": ratio(
                same_words @ weights, (base_name + target_name - same_words) @ weights
            ),
            "name_shared": np.log1p(same_words @ weights, dtype=float),
            "name_gains_food": names_only(target_name - same_words, added, had + stand_ins),
            "name_loses_food": names_only(base_name - same_words, removed, has + forced),
            "bulk_kept": _sum(base_bulk.minimum(target_bulk)) + replaced_bulk,
            "bulk_forced": forced_bulk,
            "soft_bulk_forced": forced_bulk * self._is_soft,
            "purchases_shared": np.log1p(_sum(shared)),
            "gains_meat": (has @ self._meat > 0) & (had @ self._meat == 0),
            "produce_added": ((added - stand_ins) @ self._produce).clip(max=2),
            "flavours_lost": ((removed - forced) @ self._flavours).clip(max=2),
            "methods_changed": np.log1p(
                np.bitwise_count(methods[base] ^ methods[target]), dtype=float
            ),
        }
        return {name: np.asarray(values, float) for name, values in measures.items()}


@cache
def fitted_weights() -> dict[str, float]:
    return tomllib.loads((files(__package__) / "closeness.toml").read_text("utf-8"))


def _among(foods: Matrix, chosen: Numbers) -> Matrix:
    among = foods.copy()
    among.data *= chosen[among.indices]
    among.eliminate_zeros()
    return among


def _doing_a_job_of(old: Matrix, new: Matrix, jobs: Matrix) -> Matrix:
    """Those of the new foods that can do a job of an old one in their row."""
    doing, rows = new.copy(), np.repeat(np.arange(new.shape[0]), np.diff(new.indptr))
    doing.data *= _sum((old @ jobs)[rows].multiply(jobs[new.indices])) > 0
    doing.eliminate_zeros()
    return doing


def _bulk(grams: Matrix) -> Matrix:
    """Each food's share of its recipe, by the root of its weight so that seasonings count too."""
    bulk = grams.sqrt()
    bulk.data /= np.repeat(_sum(bulk), np.diff(bulk.indptr))
    return bulk


def _sum(matrix: Matrix) -> Numbers:
    return np.asarray(matrix @ np.ones(matrix.shape[1], np.float32))
