"""Answers with the nearest recipe that already meets the diet."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recipedata.benchmark.editors.interface import Recipe, Request
from recipedata.schemas.table import TEXT, TEXTS

#: A word of the title counts as this many ingredients. Whole numbers keep the sums exact.
TITLE_WEIGHT = 2
#: Recipes that are compared at a time, so that their scores stay in the processor's cache.
_BLOCK = 1024
_QUERY = {"diet": TEXT, "title": TEXT, "ingredients": TEXTS}


def retrieve(
    requests: Sequence[Request], pool: Iterable[pl.LazyFrame], steps: pl.LazyFrame
) -> list[Recipe]:
    """The recipe of the pool with the highest cosine to each, over ingredients and title words.

    Each shard of `pool` has `diet, id, title, ingredients`, and `steps` has `id, steps`. A tie
    goes to the first, and a recipe that shares nothing with any comes back unchanged.
    """
    rows = [(r.diets[0], r.recipe.title, list(r.recipe.ingredients)) for r in requests]
    queries = pl.DataFrame(rows, _QUERY, orient="row").with_row_index("request")
    searches = {diet: _Search(some) for (diet,), some in queries.group_by("diet")}
    for shard in pool:
        recipes = shard.filter(pl.col("diet").is_in(list(searches))).collect()
        for (diet,), some in recipes.group_by("diet"):
            searches[diet].look_in(some)

    nearest = {at: row for search in searches.values() for at, row in search.nearest.items()}
    ids = [row[0] for row in nearest.values()]
    wanted = steps.select("id", "steps").filter(pl.col("id").is_in(ids))
    steps_of = dict(wanted.collect(engine="streaming").iter_rows())
    found = {at: Recipe(title, foods, steps_of[id_]) for at, (id_, title, foods) in nearest.items()}
    return [found.get(at, request.recipe) for at, request in enumerate(requests)]


class _Search:
    """One diet's requests, and the nearest recipe to each so far."""

    def __init__(self, queries: pl.DataFrame) -> None:
        self._requests = queries["request"].to_list()
        features = _features(queries)
        self._columns = features.select("feature").unique().with_row_index("column")
        self._queries = np.ascontiguousarray(self._matrix(features, len(queries)).toarray().T)
        self._best = np.zeros(len(queries), np.float32)
        self.nearest: dict[int, tuple[str, str, list[str]]] = {}

    def look_in(self, recipes: pl.DataFrame) -> None:
        features = _features(recipes)
        squares = np.bincount(features["row"], features["weight"].to_numpy() ** 2, len(recipes))
        lengths = np.sqrt(squares.clip(min=1)).astype(np.float32)
        matrix = self._matrix(features, len(recipes))
        rows: NDArray[np.intp] = np.full(len(self._best), -1)
        for start in range(0, len(recipes), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores = matrix[block] @ self._queries
            scores /= lengths[block, None]
            better = np.flatnonzero(scores.max(axis=0) > self._best)
            rows[better] = start + scores[:, better].argmax(axis=0)
            self._best[better] = scores[rows[better] - start, better]
        changed = np.flatnonzero(rows >= 0)
        found = recipes.select(pl.col("id", "title", "ingredients").gather(rows[changed]))
        self.nearest.update(zip((self._requests[at] for at in changed), found.rows(), strict=True))

    def _matrix(self, features: pl.DataFrame, rows: int) -> "csr_array[np.float32]":
        known = features.join(self._columns, on="feature")
        places = known["row"].to_numpy(), known["column"].to_numpy()
        return csr_array((known["weight"].to_numpy(), places), shape=(rows, len(self._columns)))


def _features(recipes: pl.DataFrame) -> pl.DataFrame:
    # Ingredients are in lower case, so in upper case no word of a title is taken for one.
    words = pl.col("title").str.to_uppercase().str.extract_all(r"\p{L}{3,}").list.unique()
    numbered = recipes.with_row_index("row")
    return pl.concat(
        numbered.select("row", feature=names, weight=pl.lit(weight, pl.Float32)).explode("feature")
        for names, weight in ((pl.col("ingredients"), 1), (words, TITLE_WEIGHT))
    ).drop_nulls()
