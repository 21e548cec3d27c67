"""Builds the `minimal_edits` config, within the `critiques` stage."""

from functools import partial

import polars as pl

from recipedata.dataset.contamination.outside import COLUMNS
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.inputs import pinned_release
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.minimal_edits.deriving import derive, shortlist
from recipedata.dataset.pairs.splits import EVALUATION
from recipedata.dataset.schemas.build import (
    CONTENTS,
    DERIVED,
    GROUPS,
    OUTSIDE_COPIES,
    RECORDS,
    SIGNATURES,
    STANDINGS,
)
from recipedata.dataset.schemas.released import MINIMAL_EDITS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage
from recipedata.tables.declaration import PARTITIONS, TEXT
from recipedata.tables.running import slices

#: The recipes in one unit of parallel work.
_SHARD = 500
_TEXTS = ("title", "lines", "steps")


def build_minimal_edits(stage: Stage[Settings], split: pl.Expr) -> None:
    """For recipes that meet a diet by a substitute, a base that has the usual food."""
    recipes = stage.joined(RECORDS, GROUPS, STANDINGS).with_columns(split)
    listed = shortlist(recipes, stage.settings, _pinned(stage))
    texts = stage.rows_with(listed["recipe_id"], RECORDS, columns=("id", *_TEXTS))
    texts = texts.select(pl.col(_TEXTS).name.prefix("target_"), recipe_id="id")
    listed = listed.join(texts, on="recipe_id", maintain_order="left")
    work = partial(derive, lexicon=lexicon_of(stage.workspace), limits=stage.settings.nutrition)
    stage.map(work, list(slices(listed, _SHARD)), DERIVED)

    tried = stage.scan(DERIVED).collect().with_row_index("row")
    leaking = _copies_across_splits(tried.filter(pl.col("reason").is_null()), stage, split)
    tried = tried.with_columns(
        reason=pl.when(among("row", leaking))
        .then(pl.lit("copy_in_other_split"))
        .otherwise("reason")
    )
    edits = tried.filter(pl.col("reason").is_null())
    stage.write(MINIMAL_EDITS, edits)
    stage.account("reversed_recipes", len(tried), len(edits), tried.lazy().drop_nulls("reason"))
    stage.measure(minimal_edits=_counts(edits))


def _pinned(stage: Stage[Settings]) -> pl.Series:
    """The present ids of the recipes of the pinned release's validation and test rows."""
    earlier = pinned_release(stage.workspace, stage.corpus)
    if earlier is None:
        return pl.Series(dtype=TEXT)
    ids = earlier.read(MINIMAL_EDITS.name, EVALUATION, "recipe_id")["recipe_id"]
    copies = stage.scan(OUTSIDE_COPIES).filter(among("id", ids), test_set="splits.pinned")
    return copies.collect()["recipe_id"]


def _copies_across_splits(edits: pl.DataFrame, stage: Stage[Settings], split: pl.Expr) -> pl.Series:
    """Each `row` whose base is a near copy of a recipe, or of another base, in another split."""
    bases = edits.select(
        "split",
        id=pl.col("row").cast(TEXT),
        complete=True,
        **{name: f"base_{name}" for name in ("title", "ingredients", "steps")},
    )
    columns, least = (*COLUMNS, *list(SIGNATURES.columns)[1:]), stage.settings.duplicates
    real = stage.shards(RECORDS, CONTENTS, SIGNATURES, columns=columns)
    splits = stage.scan(GROUPS).select("id", split).collect()
    leaking = [
        find_outside_copies(bases, shards, least)
        .join(bases.select("id", "split"), on="id")
        .join(homes.select(recipe_id="id", home="split"), on="recipe_id")
        .filter(pl.col("split") != pl.col("home"))["id"]
        for shards, homes in ((real, splits), ([bases.lazy()], bases))
    ]
    return pl.concat(leaking).cast(edits["row"].dtype)


def _counts(edits: pl.DataFrame) -> dict[str, dict[str, int]]:
    """Each split's number of rows, for each diet and in all."""
    groups = {diet: edits.filter(diet=diet) for diet in edits["diet"].unique().sort()}
    return {
        name: {split: len(rows.filter(split=split)) for split in PARTITIONS}
        for name, rows in (groups | {"all": edits}).items()
        if len(rows)
    }
