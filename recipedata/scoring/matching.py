"""Matches predictions to examples by id, and reports missing, repeated and unknown ids."""

from collections.abc import Sequence

import polars as pl

from recipedata.errors import RecipeDataError

_NAMED = 10
_ID_CHARACTERS = 60


def matched(
    examples: pl.DataFrame, predictions: pl.DataFrame, key: str, source: str = "The predictions"
) -> pl.DataFrame:
    """The predictions, in the examples' order."""
    wanted, given = examples[key], predictions[key]
    faults = {
        "missing": wanted.filter(~wanted.is_in(given.implode())),
        "repeated": given.filter(given.is_duplicated()),
        "unknown": given.filter(~given.is_in(wanted.implode())),
    }
    problems = [
        f"  {len(ids):,} {fault}: {_some(ids)}"
        for fault, found in faults.items()
        if (ids := found.unique(maintain_order=True).to_list())
    ]
    if problems:
        heading = f"{source} must have each of the {len(wanted):,} {key}s exactly once."
        raise RecipeDataError("\n".join([heading, *problems]))
    texts = pl.col("ingredients", "steps").cast(pl.List(pl.String))
    return examples.select(key).join(predictions.select(key, texts), on=key, maintain_order="left")


def _some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _NAMED:,} more" if ids[_NAMED:] else ""
    return ", ".join(repr(one[:_ID_CHARACTERS]) for one in ids[:_NAMED]) + more
