"""How likely a cook is to accept a target as "this recipe, made to fit".

It is a logistic regression on measures of a pair. `benchmarks/fit_closeness.py` fits the
weights in `closeness.toml` to model-labelled pairs.
"""

import tomllib
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from recipedata.dataset.pairs.baskets import Matrix, Numbers, Rows, Sides, ones, ratio
from recipedata.dataset.pairs.matrices import shares, sharing, totals, weighted
from recipedata.dataset.pairs.methods import BITS
from recipedata.dataset.pairs.profiles import Profiles
from recipedata.food.data_files import read_toml
from recipedata.food.nutrients import SOFT_DIETS

#: Groups of foods that change a dish's character. Each gives a `gains_` and a `loses_` measure.
KINDS = list(read_toml("groups.toml")["characters"])
WEIGHTS = tomllib.loads((files(__package__) / "closeness.toml").read_text("utf-8"))
#: Grams in 100 g, added to both sides so that traces of sugar do not count as a change.
FAINT_SUGAR = 3
#: The share of a soft diet's nutrient that counts as kept where we have no estimate.
UNKNOWN_KEPT = 0.5
Measures = dict[str, NDArray[Any]]


class _Change(NamedTuple):
    """Sets of purchases, a row for each pair."""

    had: Matrix
    has: Matrix
    #: The removed foods that break the diet, and the added ones that share a job with them.
    forced: Matrix
    stand_ins: Matrix
    #: The other removed foods, and the other added ones.
    dropped: Matrix
    extras: Matrix


class Judge:
    """Measures pairs for one diet. `claimed` says which recipes have it in a tag or their title."""

    def __init__(self, profiles: Profiles, diet: str, claimed: pl.Series) -> None:
        self._profiles, self._is_soft = profiles, diet in SOFT_DIETS
        self._nutrient = SOFT_DIETS.get(diet)
        lexicon, self._claimed = profiles.lexicon, claimed.to_numpy()
        self._offending = profiles.where(lexicon.breaks, diet)

        def has_character(name: str, kind: str) -> bool:
            return kind in lexicon.groups(name, "characters")

        self._kinds = np.stack([profiles.where(has_character, kind) for kind in KINDS], axis=1)

    def closeness(self, pairs: pl.DataFrame, sides: Sides) -> Numbers:
        logits = np.full(len(pairs), WEIGHTS["bias"])
        for name, values in self.measures(pairs, sides).items():
            logits += WEIGHTS[name] * values
        return np.round(expit(logits), 3)

    def measures(self, pairs: pl.DataFrame, sides: Sides) -> Measures:
        """The regression's features. `pairs` has the `base` and `target` row numbers."""
        base, target = pairs["base"].to_numpy(), pairs["target"].to_numpy()
        had, has, shared = ones(sides.base), ones(sides.target), sides.shared()
        removed, added = had - shared, has - shared
        forced = weighted(removed, self._offending)
        stand_ins = sharing(forced, added, self._profiles.jobs)
        change = _Change(had, has, forced, stand_ins, removed - forced, added - stand_ins)
        methods = self._profiles.methods[base] ^ self._profiles.methods[target]
        return {
            **self._of_names(base, target, change),
            **self._of_purchases(sides, change),
            **self._of_nutrients(base, target),
            "one_is_cut_out": (methods & BITS["cookie cutter"]) > 0,
            "methods_changed": np.log1p(np.bitwise_count(methods), dtype=float),
            "target_claims_diet": self._claimed[target],
        }

    def _of_names(self, base: Rows, target: Rows, change: _Change) -> Measures:
        profiles, weights = self._profiles, self._profiles.word_weights
        before, after = profiles.words[base], profiles.words[target]
        same = before.multiply(after).tocsr()
        lost, gained = before - same, after - same

        def calling(words: Matrix, foods: Matrix) -> Matrix:
            return words.multiply(foods @ profiles.called).tocsr().sign()

        def calls_only(words: Matrix, foods: Matrix, others: Matrix) -> NDArray[np.bool_]:
            named = calling(words, foods)
            return totals(named) > totals(calling(named, others))

        def typical(words: Matrix, foods: Matrix) -> Numbers:
            return totals((words @ profiles.typical).multiply(foods)).clip(max=1)

        return {
            "same_dish": profiles.dishes[base] == profiles.dishes[target],
            "same_last_word": profiles.last_words[base] == profiles.last_words[target],
            "name_overlap": ratio(same @ weights, (before + gained) @ weights),
            "name_shared": np.log1p(same @ weights),
            "name_gains_food": calls_only(gained, change.extras, change.had + change.stand_ins),
            "name_loses_food": calls_only(lost, change.dropped, change.has + change.forced),
            "name_omits_kept_food": totals(calling(lost, change.has)) > 0,
            "name_gains_typical": typical(gained, change.extras),
            "name_loses_typical": typical(lost, change.dropped),
        }

    def _of_purchases(self, sides: Sides, change: _Change) -> Measures:
        before, after = _bulk(sides.base), _bulk(sides.target)
        replaced = np.minimum(
            totals(before.multiply(change.forced)), totals(after.multiply(change.stand_ins))
        )
        gains = (change.extras @ self._kinds > 0) & (change.had @ self._kinds == 0)
        losses = (change.dropped @ self._kinds > 0) & (change.has @ self._kinds == 0)
        flavours = self._profiles.flavours.changes(sides, self._offending, self._is_soft)
        weights = self._profiles.purchase_weights
        shared = sides.shared() @ weights
        return {
            "bulk_kept": totals(before.minimum(after)) + replaced,
            "purchases_shared": np.sqrt(shared) / 4,
            "purchases_kept": ratio(shared, shared + change.dropped @ weights),
            # By square roots, so that several small flavours count for more than their sum.
            "flavour_lost": totals(flavours.lost.sqrt()),
            "flavour_new": totals(flavours.new.sqrt()),
            "soft_but_nothing_forced": self._is_soft & (totals(change.forced) == 0),
            **{f"gains_{kind}": gains[:, at] for at, kind in enumerate(KINDS)},
            **{f"loses_{kind}": losses[:, at] for at, kind in enumerate(KINDS)},
        }

    def _of_nutrients(self, base: Rows, target: Rows) -> Measures:
        sugar, kept = self._profiles.figures["sugar"] + FAINT_SUGAR, np.zeros(len(base))
        sweetness = np.nan_to_num(np.abs(np.log(sugar[base] / sugar[target])))
        if self._nutrient:
            figures = self._profiles.figures[self._nutrient]
            kept = np.nan_to_num(ratio(figures[target], figures[base])).clip(max=1)
            kept[np.isnan(figures[base] + figures[target])] = UNKNOWN_KEPT
        return {"sweetness_changed": sweetness * (self._nutrient != "sugar"), "nutrient_kept": kept}


def _bulk(grams: Matrix) -> Matrix:
    """Each food's share of its recipe, by the square root of its grams, so seasonings count."""
    return shares(grams.sqrt())
