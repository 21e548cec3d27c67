"""Keep the ingredients that enough recipes have, and cluster names as Inverse Cooking does."""

import polars as pl

from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.schemas.build import (
    COARSE_CONTENTS,
    CONTENTS,
    DETECTIONS,
    RARE_INGREDIENTS,
    READINGS,
    RECORDS,
)
from recipedata.dataset.schemas.released import COARSE_VOCABULARY, VOCABULARY
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage
from recipedata.food import coarse


def run(stage: Stage[Settings]) -> None:
    lexicon = lexicon_of(stage.workspace)
    counts = (
        stage.scan(CONTENTS)
        .select(ingredient=pl.col("ingredients").explode())
        .group_by("ingredient")
        .len("recipes")
        .sort("recipes", "ingredient", descending=[True, False])
        .collect()
    )
    is_common = pl.col("recipes") >= stage.settings.vocabulary.min_recipes
    common = counts.filter(is_common).with_row_index()
    recognised = pl.Series([name in lexicon for name in common["ingredient"]], dtype=pl.Boolean)
    stage.write(VOCABULARY, common.with_columns(recognised=recognised))
    stage.write(RARE_INGREDIENTS, counts.filter(~is_common).with_columns(reason=pl.lit("rare")))
    stage.account("ingredients", len(counts), stage.count(VOCABULARY), stage.scan(RARE_INGREDIENTS))
    if common.is_empty():
        stage.warn(
            "No ingredient is common enough for `vocabulary`, so it and `banned` are left out."
        )

    sources = coarse.source_names(stage.scan(DETECTIONS), stage.scan(READINGS))
    clusters = coarse.coarse_vocabulary(coarse.count_names(sources))
    stage.write(COARSE_VOCABULARY, clusters)
    in_clusters = coarse.coarse_contents(stage.scan(RECORDS), sources, clusters)
    stage.write_beside(RECORDS, COARSE_CONTENTS, in_clusters)
    stage.account("recipes", stage.count(RECORDS), stage.count(COARSE_CONTENTS))
    if clusters.is_empty() and not sources.is_empty():
        stage.warn("No name is common enough for `coarse_vocabulary`, so it is left out.")

    stage.measure(fine=len(common), coarse=len(clusters))
