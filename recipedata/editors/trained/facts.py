"""What the gate checks of the training data: that no family is seen before it is evaluated."""

import polars as pl

from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.settings import ModelSettings
from recipedata.editors.trained.tables import (
    TRAINING_PAIRS,
    TRAINING_RECIPES,
    TRAINING_REVISIONS,
    TRAINING_TEXTS,
)
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage


def _held_out(stage: Stage[ModelSettings], split: str) -> pl.Series:
    """The ids of all recipes with a relative in that split of any config."""
    release = release_of(stage.workspace, stage.corpus)
    used = [
        *release.read("recipes", [split], "id"),
        *release.read("pairs", [split], "base_id", "target_id"),
        *release.read("critiques", [split], "recipe_id"),
    ]
    recipes = release.read("recipes", None, "id", "family")
    return recipes.filter(among("id", pl.concat(used)).any().over("family"))["id"]


def _with_leaks(rows: pl.LazyFrame, stage: Stage[ModelSettings], *ids: str) -> pl.LazyFrame:
    """Early stopping reads validation rows, so those may not be of a test family either."""
    validation, test = _held_out(stage, "validation"), _held_out(stage, "test")
    is_train = pl.col("split") != "validation"
    leaks = (among(name, test) | (is_train & among(name, validation)) for name in ids)
    return rows.with_columns(in_evaluation_family=pl.any_horizontal(leaks))


FACTS = {
    TRAINING_RECIPES: lambda rows, stage: _with_leaks(rows, stage, "id"),
    TRAINING_PAIRS: lambda rows, stage: _with_leaks(rows, stage, "base_id", "target_id"),
    TRAINING_REVISIONS: lambda rows, stage: _with_leaks(rows, stage, "id"),
    TRAINING_TEXTS: lambda rows, stage: _with_leaks(rows, stage, "id"),
}
