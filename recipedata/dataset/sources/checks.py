"""The checks that reject a readable record. A record gets the first reason that applies."""

from collections.abc import Mapping

import polars as pl

from recipedata.recipe.formats import limits
from recipedata.recipe.formats.drafts import Reason
from recipedata.tables.declaration import PARTITIONS

Checks = Mapping[Reason, tuple[pl.Expr, str]]

HAS_LETTER = pl.element().str.contains(r"\p{L}")


def _longest(column: str) -> pl.Expr:
    return pl.col(column).list.eval(pl.element().str.len_chars()).list.max()


SIZES: Checks = {
    Reason.TITLE_TOO_LONG: (
        pl.col("title").str.len_chars() > limits.TITLE_CHARACTERS,
        f"The title has more than {limits.TITLE_CHARACTERS:,} characters.",
    ),
    Reason.TOO_MANY_LINES: (
        pl.col("lines").list.len() > limits.LINES,
        f"It has more than {limits.LINES:,} ingredient lines.",
    ),
    Reason.LINE_TOO_LONG: (
        _longest("lines") > limits.LINE_CHARACTERS,
        f"An ingredient line has more than {limits.LINE_CHARACTERS:,} characters.",
    ),
    Reason.TOO_MANY_STEPS: (
        pl.col("steps").list.len() > limits.STEPS,
        f"It has more than {limits.STEPS:,} steps.",
    ),
    Reason.STEP_TOO_LONG: (
        _longest("steps") > limits.STEP_CHARACTERS,
        f"A step has more than {limits.STEP_CHARACTERS:,} characters.",
    ),
}

CONTENTS: Checks = {
    Reason.NO_TITLE: (pl.col("title").fill_null("") == "", "It has no title."),
    Reason.NO_INGREDIENTS: (
        ~pl.col("lines").list.eval(HAS_LETTER).list.any(),
        "It has no ingredient lines.",
    ),
    Reason.NO_STEPS: (pl.col("steps").list.len() == 0, "It has no steps."),
    Reason.UNKNOWN_PARTITION: (
        ~pl.col("partition").is_in(PARTITIONS),
        "Its partition is not train, validation or test. If that field means something else, "
        "set `columns: {partition: null}`.",
    ),
}


def checked(drafts: pl.DataFrame, checks: Checks) -> pl.DataFrame:
    """Fills in `reason` and `detail` where a check fails and no earlier one has."""
    failed = [pl.when(fails).then(pl.lit(reason.value)) for reason, (fails, _) in checks.items()]
    details = {reason.value: detail for reason, (_, detail) in checks.items()}
    return drafts.with_columns(reason=pl.coalesce("reason", *failed)).with_columns(
        detail=pl.coalesce("detail", pl.col("reason").replace_strict(details, default=None))
    )
