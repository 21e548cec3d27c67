"""The banned lists: the vocabulary's foods that violate a hard diet, or may do so."""

from collections.abc import Iterable

import polars as pl

from recipedata.dataset.schemas.released import BANNED
from recipedata.food.lexicon import Lexicon, Verdict


def banned_lists(vocabulary: Iterable[str], lexicon: Lexicon) -> pl.DataFrame:
    rows = [
        (diet, ingredient, verdict.value, reason)
        for ingredient in vocabulary
        for diet in lexicon.diets
        for verdict, reason in [lexicon.verdict(ingredient, diet)]
        if verdict in (Verdict.violates, Verdict.depends)
    ]
    return pl.DataFrame(rows, schema=BANNED.schema, orient="row").sort(BANNED.key)
