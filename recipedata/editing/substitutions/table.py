"""The `substitutions` config."""

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.editing.substitutions.mining import count_swaps, judge_swaps
from recipedata.editing.substitutions.rules import suits, written_rules
from recipedata.ingredients.lexicon import Lexicon


def substitutions(train: pl.LazyFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The written rules and the train pairs' swaps, each with the `reason` against it, if any."""
    swaps = count_swaps(train, lexicon)
    rules = written_rules().drop_nulls("substitute")
    rules = rules.filter(pl.col("diet").is_in([*lexicon.diets, *SOFT_DIETS]))
    # A user's overrides may have changed a substitute's verdict.
    unfit = [not suits(new, diet, lexicon) for new, diet in rules["substitute", "diet"].rows()]
    key = ["diet", "ingredient", "substitute"]
    rules = (
        rules.with_columns(reason=pl.when(pl.Series(unfit)).then(pl.lit("unfit_substitute")))
        .join(swaps.select(*key, "support"), on=key, how="left", maintain_order="left")
        .with_columns(pl.col("support").fill_null(0), source=pl.lit("rule"))
    )
    mined = judge_swaps(swaps, lexicon).with_columns(source=pl.lit("mined"))
    return pl.concat([rules, mined], how="diagonal")
