"""Finds what a cook would object to in a pair, however alike its two recipes are on the whole."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from recipedata.dataset.pairs.baskets import Baskets, Matrix, Numbers, Sides, names_in, ratio
from recipedata.dataset.pairs.dishes import read_dishes
from recipedata.dataset.pairs.flavours import NOTICED, Flavours
from recipedata.dataset.pairs.matrices import lists, outside, sets, times, totals, weighted
from recipedata.dataset.pairs.titles import title_words
from recipedata.dataset.schemas.build import PAIR_KEY
from recipedata.dataset.settings.build import Settings
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.food.nutrients import NUTRIENTS, SOFT_DIETS
from recipedata.tables.running import in_threads, slices

#: What `find_flaws` reads of a recipe.
COLUMNS = (
    *("id", "title", "lines", "steps", "ingredients", "choices", "weights"),
    *(f"estimated_{name}" for name in NUTRIENTS),
)
#: The most that may be lost or new, as a share of a dish's weight times the foods' strengths.
MAX_CHANGE = 0.12
#: The most that a target may keep of a nutrient. Calories come from every food, so they fall less.
MAX_KEPT = {"calorie": 0.65, "carb": 0.5, "fat": 0.5, "sugar": 0.5}
#: The same, of the share of the weight that is foods high in the nutrient.
MAX_SOURCES_KEPT = 0.65
#: The least fall in 100 g that a cook would notice, in kilocalories or grams.
LEAST_FALL = {"calorie": 50, "carb": 5, "fat": 3, "sugar": 4}
PAIRS_AT_ONCE = 20_000

Flags = NDArray[np.bool_]


class _Finding(NamedTuple):
    """One rule's result, with a row for each pair."""

    flaw: str
    holds: Flags
    #: The foods, words or parts that show it, and the name of each column.
    signs: Matrix
    names: pl.Series


def find_flaws(
    pairs: pl.DataFrame, recipes: pl.DataFrame, lexicon: Lexicon, settings: Settings
) -> pl.DataFrame:
    """The key of each pair that has a `flaw`, with the names of what shows it as its `signs`."""
    if pairs.is_empty():
        return pairs.select(*PAIR_KEY, flaw=pl.lit(""), signs=pl.lit([""]))
    ids = pl.concat([pairs["base_id"], pairs["target_id"]])
    recipes = recipes.filter(pl.col("id").is_in(ids.implode())).with_row_index("row")
    rows = pairs.select(
        *PAIR_KEY,
        base=pl.col("base_id").replace_strict(recipes["id"], recipes["row"]),
        target=pl.col("target_id").replace_strict(recipes["id"], recipes["row"]),
    )
    batches = [some for one in rows.partition_by("diet") for some in slices(one, PAIRS_AT_ONCE)]
    return pl.concat(in_threads(_Cook(recipes, lexicon, settings).flaws, batches))


class _Cook:
    """What is noticed of some recipes and their purchases."""

    def __init__(self, recipes: pl.DataFrame, lexicon: Lexicon, settings: Settings) -> None:
        self.recipes, self.lexicon, self.baskets = recipes, lexicon, Baskets.of(recipes, lexicon)
        foods = self.baskets.purchases.to_list()
        self.flavours = Flavours(self.baskets.purchases, lexicon)
        # Without amounts, a pinch of salt would weigh as much as the flour.
        weighed = recipes["weights"].list.eval(pl.element() > 0).list.mean()
        self.is_weighed = (weighed >= 0.5).fill_null(False).to_numpy()

        body = pl.concat_list("lines", "steps").list.join("\n").str.to_lowercase()
        self.bodies = recipes.select(body).to_series()
        names = read_dishes(recipes["title"], settings)["name"].str.extract_all("[^ _]+")
        words = sorted({*names.explode().drop_nulls()} - {"and", *title_words("accompaniment")})
        self.words, self.titled = pl.Series(words, dtype=pl.String), sets(names, words)
        #: The words of a title that its own recipe bears out, unlike a person's name or praise.
        self.promised = self._said(self.titled, np.arange(len(recipes)))
        kinds = (" ".join({food, *lexicon.kinds(food)}) for food in foods)
        #: For each purchase, the words that a title may call it by: "cheese" for cheddar.
        self.called = sets(lists(map(key, kinds)), words)

        text = pl.col("title").str.to_lowercase() + "\n" + pl.lit(self.bodies)
        shown = (
            pl.when(text.str.contains(rf"(?-u)\b(?:{pattern})\b")).then(pl.lit(part))
            for part, pattern in NOTICED["parts"].items()
        )
        self.parts = sets(recipes.select(pl.concat_list(shown)).to_series(), [*NOTICED["parts"]])

    def flaws(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Those of one diet's pairs that have a flaw, with the first that is found."""
        found = (
            pairs.select(*PAIR_KEY)
            .filter(one.holds)
            .with_columns(flaw=pl.lit(one.flaw), signs=names_in(one.signs[one.holds], one.names))
            for one in self._findings(pairs, pairs["diet"][0])
        )
        return pl.concat(found).unique(list(PAIR_KEY), keep="first", maintain_order=True)

    def _findings(self, pairs: pl.DataFrame, diet: str) -> Iterator[_Finding]:
        base, target = pairs["base"].to_numpy(), pairs["target"].to_numpy()
        is_soft = diet in SOFT_DIETS
        foods, parts = self.baskets.purchases, pl.Series(list(NOTICED["parts"]))
        grams = self.baskets.beside(self.baskets, pairs["base"], pairs["target"])
        breaks = np.array([self.lexicon.breaks(food, diet) for food in foods])
        had, has, stand_ins, replaced, lost, new = self.flavours.changes(grams, breaks, is_soft)
        is_weighed = self.is_weighed[base] & self.is_weighed[target]

        if is_soft:
            figures = self.recipes[f"estimated_{SOFT_DIETS[diet]}"].to_numpy()
            is_heavy = self._is_heavy(grams, figures[base], figures[target], SOFT_DIETS[diet])
            is_heavy |= is_weighed & (has @ breaks >= MAX_SOURCES_KEPT * (had @ breaks))
            yield _Finding("not_lighter", is_heavy, weighted(had, breaks), foods)

        for flaw, own, other, theirs, excused in (
            ("lost_part", base, target, grams.target, replaced),
            ("new_flavour", target, base, grams.base, stand_ins),
        ):
            only = outside(self.parts[own], self.parts[other])
            yield _Finding(flaw, totals(only) > 0, only, parts)
            kept = self.titled[other] + (theirs + excused) @ self.called
            unmet = outside(self.promised[own], kept)
            unmet = outside(unmet, self._said(unmet, other))
            yield _Finding(flaw, totals(unmet) > 0, unmet, self.words)

        for flaw, changed in (("lost_part", weighted(lost, ~breaks)), ("new_flavour", new)):
            yield _Finding(flaw, is_weighed & (totals(changed) > MAX_CHANGE), changed, foods)

    def _said(self, words: Matrix, recipes: Numbers) -> Matrix:
        """Those of each row's words that the lines or steps of its recipe have, in any form."""
        starts = self.words.str.replace(r"(...)(?:ed|ing|e|y)$", "$1").gather(words.indices)
        bodies = self.bodies.gather(np.repeat(recipes, np.diff(words.indptr)))
        return times(words, bodies.str.contains(pl.lit(starts), literal=True).to_numpy())

    def _is_heavy(self, grams: Sides, before: Numbers, after: Numbers, nutrient: str) -> Flags:
        """Whether the target keeps too much of a nutrient, of which 100 g had `before`.

        The target's size is measured without its water, and by the median of the shared foods'
        amounts. The smaller counts, so that neither water nor more of one food makes it light.
        """
        each = grams.target.multiply(grams.base.power(-1)).tocsr()
        usual = pl.Series(pa.LargeListArray.from_arrays(each.indptr, each.data)).list.median()
        solid = ratio(grams.target @ self.flavours.is_solid, grams.base @ self.flavours.is_solid)
        allowed = MAX_KEPT[nutrient] * np.fmin(solid, usual.to_numpy()) * totals(grams.base)
        keeps_much = after * totals(grams.target) > before * allowed
        return np.asarray(keeps_much | (before - after < LEAST_FALL[nutrient]))
