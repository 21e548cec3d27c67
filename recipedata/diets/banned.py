"""The banned lists: what the lexicon says of the corpus's vocabulary."""

from collections.abc import Iterable

import polars as pl

from recipedata.ingredients.lexicon import Lexicon, Verdict
from recipedata.schemas.released import BANNED


def banned_lists(vocabulary: Iterable[str], lexicon: Lexicon) -> pl.DataFrame:
    rows = [
        (diet, ingredient, verdict.value, reason)
        for ingredient in vocabulary
        for diet in lexicon.diets
        for verdict, reason in [lexicon.verdict(ingredient, diet)]
        if verdict in (Verdict.violates, Verdict.depends)
    ]
    return pl.DataFrame(rows, schema=BANNED.schema, orient="row").sort(BANNED.key)
