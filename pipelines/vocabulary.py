"""Keep the ingredients that enough recipes have, and cluster names as Inverse Cooking does."""

from recipedata.schemas.build import (
    COARSE_CONTENTS,
    CONTENTS,
    DETECTIONS,
    RARE_INGREDIENTS,
    READINGS,
    RECORDS,
)
from recipedata.schemas.released import COARSE_VOCABULARY, VOCABULARY
from recipedata.vocabulary import coarse, fine
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    counts = fine.count_ingredients(stage.scan(CONTENTS))
    common, rare = fine.fine_vocabulary(
        counts, stage.settings.vocabulary.min_recipes, stage.lexicon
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
    stage.write_per_recipe(COARSE_CONTENTS, in_clusters)
    stage.account_for_recipes(COARSE_CONTENTS)
    if clusters.is_empty() and not sources.is_empty():
        stage.warn("No name is common enough for `coarse_vocabulary`, so it is left out.")

    stage.measure(fine=len(common), coarse=len(clusters))
