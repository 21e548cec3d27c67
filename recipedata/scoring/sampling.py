"""The sample of a split that `--limit` takes."""

import polars as pl

from recipedata.tables.hashing import stable_hash


def sample_of(examples: pl.DataFrame, limit: int | None) -> pl.DataFrame:
    """At most `limit` of the pairs or critiques, in their order. Their ids decide which.

    The groups are the diets, or each food with each action. Every group gives one example before
    any gives a second, and from then on they give in proportion to their sizes. A larger sample
    contains every smaller one.
    """
    if limit is None or limit >= len(examples):
        return examples
    is_pairs = "pair_id" in examples.columns
    key, group = ("pair_id", ["diet"]) if is_pairs else ("critique_id", ["ingredient", "action"])
    place = (stable_hash(key).rank("ordinal").over(group) - 1) / pl.len().over(group)
    # Among equal places, all foods come once before any comes again, and the actions alternate.
    ranks = [stable_hash(name).rank("dense") for name in group]
    turn = pl.lit(0) if is_pairs else pl.sum_horizontal(ranks) % 2
    rows = examples.with_row_index("row").with_columns(place=place, turn=turn, rank=ranks[0])
    return examples[rows.sort("place", "turn", "rank")["row"].head(limit).sort()]
