"""Finds an earlier release's evaluation recipes and pairs in the corpus, whatever their ids now."""

import polars as pl

from recipedata.dataset.contamination.outside import COLUMNS
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.normalize.contents import ingredients_of
from recipedata.dataset.pairs.splits import EVALUATION, Pins
from recipedata.dataset.schemas.build import CONTENTS, GROUPS, RECORDS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.release import Release

_SIDES = ("base", "target")


def find_pins(stage: Stage[Settings], earlier: Release, pairs: pl.DataFrame) -> Pins:
    """`pairs` are the corpus's own, before they are split."""
    evaluated = earlier.read("pairs", EVALUATION, "split", "diet", "base_id", "target_id")
    sides = evaluated.unpivot(["base_id", "target_id"], index="split", value_name="id")
    critiqued = earlier.read("critiques", None, "recipe_id")
    requested = pl.concat(
        earlier.read(config, EVALUATION, "recipe_id", "split")
        for config in ("requests", "minimal_edits")
    )
    used = pl.concat(
        [
            sides.select("id", "split").sort("split"),
            critiqued.select(id="recipe_id", split=pl.lit("test")),
            requested.select(id="recipe_id", split="split").sort("split"),
        ]
    )
    copies = _copies(stage, earlier, used["id"].unique())
    groups = stage.scan(GROUPS).select("cluster", "family", recipe_id="id").collect()
    found = copies.join(groups, on="recipe_id")
    # A family that has joined two splits goes to the first here: test, then validation pairs.
    families = used.join(found, on="id", maintain_order="left").unique("family", keep="first")

    for side in _SIDES:
        was = found.select(pl.col("id", "cluster").name.prefix(f"{side}_")).unique()
        evaluated = evaluated.join(was, on=f"{side}_id")
        now = groups.select(
            pl.col("recipe_id").alias(f"{side}_id"), pl.col("cluster").alias(f"{side}_cluster")
        )
        pairs = pairs.join(now, on=f"{side}_id")
    # Any repost may stand for a side, as new ids may change which of them is paired.
    matched = evaluated.join(pairs, on=["diet", "base_cluster", "target_cluster"], suffix="_now")
    moved = pl.sum_horizontal(pl.col(f"{side}_id") != pl.col(f"{side}_id_now") for side in _SIDES)
    kept = matched.sort(moved, "pair_id").unique(["diet", "base_id", "target_id"], keep="first")
    return Pins(copies, families.select("family", "split"), kept.select("pair_id", "split"))


def _copies(stage: Stage[Settings], earlier: Release, ids: pl.Series) -> pl.DataFrame:
    """A recipe's exact copies, or else all its copies, and its id's recipe if that may be it."""
    with earlier.reading():
        rows = earlier.scan("recipes").select("id", "title", "complete", "lines", "steps")
        pinned = rows.filter(among("id", ids)).collect()
    # The lines are read again, as the lexicon may have changed.
    pinned = pinned.with_columns(ingredients_of(pinned, lexicon_of(stage.workspace)))
    ours = stage.shards(RECORDS, CONTENTS, columns=COLUMNS)
    similarity = pl.col("similarity")
    copies = find_outside_copies(pinned, ours, stage.settings.duplicates).filter(
        (similarity == 1) | (similarity.max().over("id") < 1)
    )
    same_id = pinned.join(stage.rows_with(ids, RECORDS, columns=("id", "title")), on="id")
    # Where a source numbers its recipes by their places, an id may have gone to another.
    same_id = same_id.filter(
        (pl.col("title") == pl.col("title_right")) | ~among("id", copies["id"])
    )
    by_id = same_id.select("id", recipe_id="id", similarity=pl.lit(None, pl.Float64))
    copies = pl.concat([copies, by_id]).unique(["id", "recipe_id"], keep="first")
    if len(ids) and copies.is_empty():
        raise RecipeDataError(
            "The corpus has none of the evaluation recipes of the release that splits.pinned "
            "names, by id or by content. Name an earlier release of this corpus."
        )
    if lost := len(ids) - copies["id"].n_unique():
        stage.warn(f"{lost:,} of the {len(ids):,} pinned recipes are no longer in the corpus.")
    return copies.sort("id", "recipe_id")
