"""Finds the names that contain other names."""

import polars as pl


def containments(bases: pl.Series, targets: pl.Series) -> pl.DataFrame:
    """Each `base_name` with each `target_name` that has it as a run of whole words.

    Every run of a target's words is looked up among the bases, so the cost follows the number of
    names and not its square. A run is extended only while some base starts with it.
    """
    names = bases.filter(bases != "").unique().to_frame("run")
    words = pl.col("words")
    base_words = names.select(words=pl.col("run").str.split(" "))
    runs = (
        targets.unique()
        .to_frame("target_name")
        .with_columns(words=pl.col("target_name").str.split(" "))
        .with_columns(start=pl.int_ranges(words.list.len()))
        .explode("start")
    )
    found = [pl.DataFrame(schema={"run": pl.String, "target_name": pl.String})]
    length = 0
    while not runs.is_empty():
        length += 1
        base_words = base_words.filter(words.list.len() >= length)
        prefixes = base_words.select(run=words.list.head(length).list.join(" "))
        runs = (
            runs.filter(pl.col("start") + length <= words.list.len())
            .with_columns(run=words.list.slice(pl.col("start"), length).list.join(" "))
            .join(prefixes, on="run", how="semi")
        )
        found.append(runs.select("run", "target_name").join(names, on="run", how="semi"))
    return pl.concat(found).unique().rename({"run": "base_name"}).sort(pl.all())
