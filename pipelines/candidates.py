"""Match each target with the bases whose name it contains, and score every match."""

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.engine.stage import Stage
from recipedata.pairs import dishes, proposals, scoring
from recipedata.recipes import inputs
from recipedata.recipes.lexicon import lexicon_of
from recipedata.schemas.build import (
    CANDIDATES,
    CONTENTS,
    GROUPS,
    LABELS,
    RECORDS,
    STANDINGS,
    UNUSABLE_PAIRS,
)
from recipedata.settings.recipes import Settings
from recipedata.sources.published_pairs import read_published_pairs


def run(stage: Stage[Settings]) -> None:
    settings, lexicon = stage.settings, lexicon_of(stage.workspace)
    recipes = scoring.recipe_facts(stage.joined(RECORDS, CONTENTS, GROUPS, STANDINGS))
    recipes = proposals.with_draws(dishes.with_dishes(recipes, lexicon, settings), settings.seed)
    matches = dishes.match_names(recipes, lexicon, settings)

    published = None
    if path := inputs.published_pairs(stage.workspace, stage.corpus):
        published = proposals.screen_published(read_published_pairs(path), recipes, settings.claims)
        stage.write(UNUSABLE_PAIRS, published.drop_nulls("reason"))
        usable = published["reason"].null_count()
        stage.account("published_pairs", len(published), usable, stage.scan(UNUSABLE_PAIRS))

    received, diets = 0, (*lexicon.diets, *SOFT_DIETS)
    for shard, diet in enumerate(stage.progress(diets, "candidates", len(diets))):
        sides = scoring.for_diet(recipes, stage.scan(LABELS), diet, lexicon, settings)
        if published is None:
            proposed = proposals.propose(sides, matches, settings)
        else:
            proposed = proposals.propose_published(published, recipes, matches, diet)
        stage.write(CANDIDATES, scoring.score(proposed, sides, diet, settings), shard)
        received += len(proposed)

    reasons = stage.scan(CANDIDATES).select("reason")
    sound = reasons.select(pl.col("reason").null_count()).collect().item()
    stage.account("candidates", received, sound, reasons.drop_nulls())
