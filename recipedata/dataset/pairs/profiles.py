"""What is compared of two recipes: their purchases, the words of their names, and their methods."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from recipedata.dataset.pairs.baskets import Baskets, Matrix, ones
from recipedata.dataset.pairs.flavours import Flavours
from recipedata.dataset.pairs.matrices import lists, sets
from recipedata.dataset.pairs.titles import title_words
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.food.nutrients import NUTRIENTS

Vector = NDArray[np.float32]
MIN_EXCESS = 0.1


class Profiles:
    """A row for each of the `recipes`, with contents, nutrition, `name`, `dish` and `methods`."""

    def __init__(self, recipes: pl.DataFrame, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.baskets = Baskets.of(recipes, lexicon)
        self.methods = recipes["methods"].to_numpy()
        #: Our estimate of each nutrient in 100 g, or NaN.
        self.figures = {name: recipes[f"estimated_{name}"].to_numpy() for name in NUTRIENTS}
        self.dishes = recipes["dish"].rank("dense").to_numpy()
        self.last_words = recipes["dish"].str.extract("([^ ]*)$").rank("dense").to_numpy()
        words = recipes["name"].str.replace_all("_", " ", literal=True).str.split(" ")
        joining = {"", "and", "or", *title_words("accompaniment")}
        vocabulary = sorted(set(words.explode().unique()) - joining)
        #: The words of each recipe's name.
        self.words = sets(words, vocabulary)
        self.word_weights = rarity(self.words)

        named = ones(self.baskets.all_named())
        self.purchase_weights = rarity(named)
        #: For each word, how much commoner each purchase is in the recipes whose name has it.
        self.typical = _typical(self.words, named)

        purchases = self.baskets.purchases
        self.flavours = Flavours(purchases, lexicon)
        kinds = (" ".join({name, *lexicon.kinds(name)}) for name in purchases)
        #: For each purchase, the words that a title may call it by: "cheese" for cheddar.
        self.called = sets(lists(map(key, kinds)), vocabulary)
        #: For each purchase, the jobs that it can do in a dish.
        self.jobs = sets(lists(map(lexicon.jobs, purchases)))

    def where(self, holds: Callable[[str, str], bool], of: str) -> Vector:
        """1 for each purchase for which `holds(purchase, of)`, such as `Lexicon.breaks` a diet."""
        return np.array([holds(name, of) for name in self.baskets.purchases], np.float32)


def rarity(rows: Matrix) -> Vector:
    """Each column's inverse document frequency, in whole quarters so that sums of it are exact."""
    having = np.bincount(rows.indices, minlength=rows.shape[1])
    weights: Vector = np.round(4 * np.log((rows.shape[0] + 1) / (having + 1)).clip(0.5, 6))
    return weights.astype(np.float32)


def _typical(words: Matrix, purchases: Matrix) -> Matrix:
    """For each title word, how much likelier than usual each purchase is in its recipes."""
    together = (words.T @ purchases).tocsr()
    recipes: Vector = np.repeat(words.sum(axis=0), np.diff(together.indptr))
    overall = purchases.sum(axis=0)[together.indices] / purchases.shape[0]
    # A recipe is no evidence for itself, and a few are weak evidence.
    excess = (together.data - 1) / (recipes + 3) - overall
    together.data = np.where(excess >= MIN_EXCESS, excess, 0).astype(np.float32)
    together.eliminate_zeros()
    return together
