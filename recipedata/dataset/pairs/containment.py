"""Finds the names that contain other names."""

from itertools import count

import polars as pl


def containments(bases: pl.Series, targets: pl.Series) -> pl.DataFrame:
    """The positions of each `base` and of each `target` that has it as a run of whole words.

    Every run of a target's words is looked up among the bases, the shortest runs first. So the
    cost follows the number of names and not its square.
    """
    known = bases.to_frame("run").with_row_index("base").remove(run="")
    known = known.with_columns(spaces=pl.col("run").str.count_matches(" "))
    runs = targets.str.split(" ").to_frame("run").with_row_index("target").explode("run")
    is_last = pl.col("target").is_last_distinct()
    next_word = runs.select(pl.when(~is_last).then(" " + pl.col("run").shift(-1))).to_series()
    runs, found = runs.with_row_index("end"), []
    for spaces in count():
        found.append(runs.join(known.filter(spaces=spaces), on="run").select("base", "target"))
        longer = pl.col("run") + next_word[runs["end"]]
        runs = runs.with_columns(longer, pl.col("end") + 1).drop_nulls()
        if runs.is_empty():
            break
    return pl.concat(found).unique().sort("base", "target")
