"""Finds the names that contain other names."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

Places = NDArray[np.int64]


def containments(bases: pl.Series, targets: pl.Series) -> pl.DataFrame:
    """The positions of each `base` and of each `target` that has it as a run of whole words.

    Every run of a target's words is looked up among the bases, so the cost follows the number of
    names and not its square. A run is extended only while some base starts with it.
    """
    names = pl.concat([bases, targets]).str.split(" ")
    words = names.explode().cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy()
    sizes = names.list.len().to_numpy().astype(np.int64)
    ends = np.cumsum(sizes)
    name_at = np.repeat(np.arange(len(names)), sizes)

    def grown(runs: pl.DataFrame) -> pl.DataFrame:
        """Each run that has a next word, with that word. Equal runs have an equal `run`."""
        at = runs["next"].to_numpy()
        keys = runs["run"].to_numpy().astype(np.int64) << 32 | words[at]
        name = name_at[at]
        return pl.DataFrame(
            {"key": keys, "name": name, "next": at + 1, "last": at + 1 == ends[name]}
        )

    def starting(at: Places) -> pl.DataFrame:
        return pl.DataFrame({"next": at}).with_columns(run=0)

    prefixes = starting((ends - sizes)[: len(bases)][(bases != "").to_numpy()])
    runs = starting(np.flatnonzero(name_at >= len(bases)))
    found = [pl.DataFrame(schema={"base": pl.Int64, "target": pl.Int64})]
    while len(prefixes) and len(runs):
        prefixes = grown(prefixes)
        known = prefixes.select("key").unique().with_row_index("run")
        prefixes, runs = prefixes.join(known, on="key"), grown(runs).join(known, on="key")
        whole = prefixes.filter("last").select("run", base="name")
        found.append(runs.join(whole, on="run").select("base", target=pl.col("name") - len(bases)))
        prefixes, runs = prefixes.remove("last"), runs.remove("last")
    return pl.concat(found).cast(pl.UInt32).unique().sort("base", "target")
