"""Applies the thresholds and caps to scored candidates, and writes out the pairs that remain."""

import polars as pl

from recipedata.hashing import stable_hash, stable_id
from recipedata.reasons import first_true
from recipedata.schemas.build import PAIR_KEY
from recipedata.settings.recipes import Pairs


def select_pairs(sound: pl.LazyFrame, settings: Pairs, seed: int) -> pl.DataFrame:
    """The candidates, each with the `reason` that it is dropped for, or null."""
    reason = pl.col("reason")
    below = first_true(
        low_overlap=pl.col("overlap") < settings.min_overlap,
        caveats=pl.col("has_caveats") & (not settings.allow_caveats),
    )
    rank = pl.int_range(pl.len()).over("diet", "dish", reason.is_null())
    capped = pl.when(pl.col("rank") >= settings.max_per_dish).then(pl.lit("dish_cap"))
    past_total = reason.is_null().cum_sum() > settings.max_total
    candidates = sound.collect().rechunk()
    # Text is slow to sort, so it is put in order once, at the end.
    judged = (
        candidates.select(
            *("overlap", pl.col("diet", "dish").cast(pl.Categorical)),
            draw=stable_hash(*PAIR_KEY, seed=seed),
            reason=below.cast(pl.Categorical),
        )
        .with_row_index("row")
        .sort(-pl.col("overlap"), "draw")
        .select("row", "reason", rank=rank)
        .with_columns(reason.fill_null(capped))
        # Every dish gives its best pair before any gives its second.
        .sort("rank", maintain_order=True)
        .with_columns(reason.fill_null(pl.when(past_total).then(pl.lit("total_cap"))))
    )
    return candidates.drop("reason")[judged["row"]].with_columns(judged["reason"].cast(pl.String))


def identify(pairs: pl.DataFrame, groups: pl.LazyFrame) -> pl.DataFrame:
    """Adds each pair's id and the families of its sides."""
    rows = pairs.lazy().with_columns(pair_id=stable_id("p", *PAIR_KEY))
    for side in ("base", "target"):
        families = groups.select(pl.col("id", "family").name.prefix(f"{side}_"))
        rows = rows.join(families, on=f"{side}_id")
    return rows.sort("pair_id").collect()


def spell_out(pairs: pl.DataFrame, texts: pl.DataFrame, labels: pl.LazyFrame) -> pl.DataFrame:
    """Adds both sides' `texts`, which have their `ingredients`, and what changed between them."""
    as_bought = labels.join(texts.lazy(), on="id", how="semi").select(
        "diet", "caveats", "caveat_reasons", target_id="id", target_ingredients="ingredients"
    )
    base, target = pl.col("base_ingredients"), pl.col("target_ingredients")
    return (
        pairs.join(texts.select(pl.all().name.prefix("base_")), on="base_id")
        .join(texts.select(pl.exclude("ingredients").name.prefix("target_")), on="target_id")
        .join(as_bought.collect(), on=["target_id", "diet"])
        .with_columns(
            added=target.list.set_difference(base).list.sort(),
            removed=base.list.set_difference(target).list.sort(),
        )
        .sort("pair_id")
    )


def describe(pairs: pl.DataFrame) -> dict[str, int]:
    figures = pairs.select(
        bases=pl.col("base_id").n_unique(),
        targets=pl.col("target_id").n_unique(),
        recipe_pairs=pl.struct("base_id", "target_id").n_unique(),
        dishes=pl.col("dish").n_unique(),
    )
    return figures.row(0, named=True)


def pairs_by_threshold(sound: pl.LazyFrame) -> pl.DataFrame:
    """How many sound candidates each `min_overlap` would keep, before caps and splits."""
    thresholds = [step / 20 for step in range(20)]
    counts = sound.select(pl.col("overlap").ge(t).sum().alias(str(t)) for t in thresholds)
    return pl.DataFrame({"min_overlap": thresholds, "pairs": counts.collect().row(0)})
