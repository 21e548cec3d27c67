"""Compares a predicted recipe with its pair's base, target and diet, for SHARE's metrics."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Any

import polars as pl

from recipedata.editing.canonical import CanonicalRecipe, mentions, stood_in_for
from recipedata.editing.items import Item, distinct, read_items
from recipedata.evaluation.similarity import agreement
from recipedata.ingredients.lexicon import Lexicon, Verdict


class PairEdit:
    """One prediction beside its pair. The checks of the diet give None for a soft diet."""

    def __init__(
        self, pair: Mapping[str, Any], items: list[Item], steps: list[str], lexicon: Lexicon
    ) -> None:
        self.diet, self.items, self.lexicon = pair["diet"], items, lexicon
        base, wanted = set(pair["base_ingredients"]), set(pair["target_ingredients"])
        foods = {food for item in items for food in item.keeps.get(self.diet, item.foods)}
        self.edited = CanonicalRecipe.of(pair["base_title"], foods, steps)
        self.target = CanonicalRecipe.of(pair["base_title"], wanted, pair["target_steps"])
        self.with_target = agreement(foods, wanted)
        self.insertions = agreement(foods - base, wanted - base)
        self.deletions = agreement(base - foods, base - wanted)

    def list_has(self, verdict: Verdict) -> bool | None:
        if self.diet not in self.lexicon.diets:
            return None
        return any(item.verdicts[self.diet] == verdict for item in self.items)

    def steps_violate(self) -> bool | None:
        if self.diet not in self.lexicon.diets:
            return None
        # A target may list "oil or butter" and go on to say "butter". What the reference
        # answer says is not held against a prediction, unless that lists the food too.
        excused = self._banned_in_steps(self.target).difference(self.edited.foods)
        return bool(self._banned_in_steps(self.edited) - excused)

    def _banned_in_steps(self, recipe: CanonicalRecipe) -> set[str]:
        """The banned foods that the steps use. One that they only suggest does not count."""
        lexicon = self.lexicon
        found = [m for m in chain(*mentions(recipe, lexicon)) if m.listed or m.use == "used"]
        said = (stood_in_for(m.text, m.ingredient, lexicon) for m in found if m.use == "used")
        foods = {mention.ingredient for mention in found}.union(filter(None, said))
        return {food for food in foods if lexicon.verdict(food, self.diet)[0] is Verdict.violates}


def pair_edits(
    pairs: pl.DataFrame, predictions: pl.DataFrame, lexicon: Lexicon, known: Collection[str]
) -> Iterator[PairEdit]:
    """One for each pair and the prediction in the same row."""
    known = distinct(pairs["base_ingredients"], pairs["target_ingredients"]).union(known)
    items = read_items(predictions["ingredients"], known, lexicon)
    answers = predictions.select("ingredients", "steps").iter_rows()
    for pair, (texts, steps) in zip(pairs.iter_rows(named=True), answers, strict=True):
        yield PairEdit(pair, [items[text] for text in texts], steps, lexicon)
