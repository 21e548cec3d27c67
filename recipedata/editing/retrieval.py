"""Answers with the nearest recipe that already meets the diet."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recipedata.editing.interface import Recipe, Request
from recipedata.schemas.table import TEXT, TEXTS

#: A word of the title counts as this many ingredients. Whole numbers keep the sums exact.
TITLE_WEIGHT = 2
#: Recipes that are compared at a time, so that their scores stay in the processor's cache.
_BLOCK = 1024
_QUERY = {"diet": TEXT, "title": TEXT, "ingredients": TEXTS}
_TITLE_WORDS = pl.col("title").str.to_lowercase().str.extract_all("[a-z]{3,}").list.unique()

_Vectors: TypeAlias = "csr_array[np.float32]"


def retrieve(
    requests: Sequence[Request], pool: Iterable[pl.LazyFrame], steps: pl.LazyFrame
) -> list[Recipe]:
    """The recipe of the pool with the highest cosine to each, over ingredients and title words.

    Each shard of `pool` has `diet, id, title, ingredients`, and `steps` has `id, steps`. A tie
    goes to the first, and a recipe that shares nothing with any comes back unchanged.
    """
    distinct = list(dict.fromkeys(requests))
    rows = [(r.diets[0], r.recipe.title, list(r.recipe.ingredients)) for r in distinct]
    queries = pl.DataFrame(rows, _QUERY, orient="row").with_columns(words=_TITLE_WORDS)
    space = _Space(queries)
    vectors, _ = space.vectors(queries)
    places = {diet: _rows_of(queries, diet) for diet in queries["diet"].unique()}
    searches = {diet: np.ascontiguousarray(vectors[at].toarray().T) for diet, at in places.items()}

    best = np.zeros(len(distinct), np.float32)
    nearest: dict[Request, tuple[str, str, list[str]]] = {}
    for shard in pool:
        wanted = shard.filter(pl.col("diet").is_in(list(places)))
        recipes = wanted.with_columns(words=_TITLE_WORDS).collect()
        vectors, lengths = space.vectors(recipes)
        winners = np.full(len(distinct), -1)
        for diet, asked in places.items():
            fit = _rows_of(recipes, diet)
            for start in range(0, len(fit), _BLOCK):
                block = fit[start : start + _BLOCK]
                scores = vectors[block] @ searches[diet]
                scores /= lengths[block, None]
                better = np.flatnonzero(scores.max(axis=0) > best[asked])
                top = scores[:, better].argmax(axis=0)
                winners[asked[better]], best[asked[better]] = block[top], scores[top, better]
        changed = np.flatnonzero(winners >= 0)
        won = recipes.select(pl.col("id", "title", "ingredients").gather(winners[changed]))
        nearest.update(zip((distinct[at] for at in changed), won.rows(), strict=True))

    chosen = steps.select("id", "steps").filter(
        pl.col("id").is_in([n[0] for n in nearest.values()])
    )
    steps_of = dict(chosen.collect(engine="streaming").iter_rows())
    found = {r: Recipe(title, foods, steps_of[id_]) for r, (id_, title, foods) in nearest.items()}
    return [found.get(request, request.recipe) for request in requests]


def _rows_of(recipes: pl.DataFrame, diet: str) -> NDArray[np.uint32]:
    return (recipes["diet"] == diet).arg_true().to_numpy()


class _Space:
    """An axis for each ingredient and title word of the queries. No other adds to a product."""

    def __init__(self, queries: pl.DataFrame) -> None:
        self._axes = {
            column: pl.Enum(queries[column].explode().drop_nulls().unique().sort())
            for column in ("ingredients", "words")
        }
        self._size = sum(len(axes.categories) for axes in self._axes.values())

    def vectors(self, recipes: pl.DataFrame) -> tuple[_Vectors, NDArray[np.float32]]:
        """A row for each recipe, and its length over all of its ingredients and words."""
        parts: list[_Vectors] = []
        squares, first = np.zeros(len(recipes), np.float32), 0
        for (column, axes), weight in zip(self._axes.items(), (1, TITLE_WEIGHT), strict=True):
            counts = recipes[column].list.len().to_numpy()
            names = recipes[column].explode().drop_nulls().cast(axes, strict=False)
            known = np.concatenate([[0], np.cumsum(names.is_not_null().to_numpy())])
            ends = known[np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])]
            indices = names.drop_nulls().to_physical().to_numpy().astype(np.int64) + first
            weights = np.full(len(indices), weight, np.float32)
            parts.append(csr_array((weights, indices, ends), shape=(len(recipes), self._size)))
            squares += counts * weight**2
            first += len(axes.categories)
        return parts[0] + parts[1], np.sqrt(squares.clip(min=1))
