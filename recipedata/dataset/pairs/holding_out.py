"""Gives each family of recipes its one split, which every config then follows."""

import polars as pl

from recipedata.tables.reasons import first_true


def bar_from_train(pairs: pl.DataFrame, barred: pl.Series) -> pl.DataFrame:
    """Drops the train pairs that have a side in one of the `barred` families."""
    touches = pl.any_horizontal(pl.col("base_family", "target_family").is_in(barred.implode()))
    is_dropped = touches & pl.col("split").eq_missing("train")
    return pairs.with_columns(
        split=pl.when(~is_dropped).then("split"),
        reason=pl.when(is_dropped).then(pl.lit("outside_test")).otherwise("reason"),
    )


def held_out_families(
    groups: pl.LazyFrame, pairs: pl.DataFrame, claimed: pl.DataFrame, barred: pl.Series
) -> pl.DataFrame:
    """Each `family` that is not in train, with its `split`.

    The pairs decide first: `claimed` are the families of their validation and test splits. Any
    other family follows its recipes' partitions, where train outranks test, and test validation.
    In a `barred` family, the train partition counts as test.
    """
    trained = pairs.filter(split="train")
    paired = pl.concat([trained["base_family"], trained["target_family"]])
    family, given = pl.col("family"), pl.col("partition")
    partition = (
        pl.when(family.is_in(barred.implode()))
        .then(given.replace("train", "test"))
        .otherwise(given)
    )
    by_partition = (
        groups.filter(~family.is_in(pl.concat([paired, claimed["family"]]).implode()))
        .group_by("family")
        .agg(partition.eq(name).any().alias(name) for name in ("train", "test"))
        .remove("train")
        .select("family", split=first_true(test=pl.col("test")).fill_null("validation"))
    )
    return pl.concat([claimed, by_partition.collect()]).sort("family")


def split_of_family(held_out: pl.DataFrame) -> pl.Expr:
    """The `split` of each row's `family`."""
    families = {name: held_out.filter(split=name)["family"] for name in ("validation", "test")}
    among = {name: pl.col("family").is_in(some.implode()) for name, some in families.items()}
    return first_true(**among).fill_null("train").alias("split")
