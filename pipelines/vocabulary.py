"""Keep the ingredients that enough recipes have, and cluster names as Inverse Cooking does."""

from recipedata.dataset import vocabulary as fine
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
    counts = fine.count_ingredients(stage.scan(CONTENTS))
    common, rare = fine.fine_vocabulary(
        counts, stage.settings.vocabulary.min_recipes, lexicon_of(stage.workspace)
    )
    stage.write(VOCABULARY, common)
    stage.write(RARE_INGREDIENTS, rare)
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
