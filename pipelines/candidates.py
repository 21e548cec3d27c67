"""Match each target with the bases whose name it contains, and score every match."""

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.pairs import dishes, proposals, scoring
from recipedata.schemas.build import (
    CANDIDATES,
    CONTENTS,
    GROUPS,
    LABELS,
    RECORDS,
    STANDINGS,
    UNUSABLE_PAIRS,
)
from recipedata.sources.published_pairs import read_published_pairs
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    settings, lexicon = stage.settings, stage.lexicon
    facts = stage.recipes(RECORDS, CONTENTS, GROUPS, STANDINGS).select(scoring.RECIPE_COLUMNS)
    recipes = dishes.with_dishes(facts.collect(), lexicon, settings)
    recipes = recipes.cast({"ingredients": scoring.CODED})
    matches = dishes.match_names(recipes, lexicon, settings)

    published = None
    if path := stage.workspace.published_pairs(stage.corpus):
        published = proposals.screen_published(read_published_pairs(path), recipes, settings.claims)
        stage.write(UNUSABLE_PAIRS, published.drop_nulls("reason"))
        usable = published["reason"].null_count()
        stage.account("published_pairs", len(published), usable, stage.scan(UNUSABLE_PAIRS))

    received, diets = 0, (*lexicon.diets, *SOFT_DIETS)
    for shard, diet in enumerate(stage.progress(diets, "candidates", len(diets))):
        targets = scoring.targets_for(stage.scan(LABELS), diet, settings)
        if published is None:
            bases = recipes.filter(scoring.may_be_base(diet, settings))
            fit = recipes.select("id", "name").join(targets, on="id", how="semi")
            proposed = proposals.propose(bases, fit, matches, settings)
        else:
            proposed = proposals.propose_published(published, recipes, matches, diet)
        scored = scoring.score(proposed, recipes, targets, diet, lexicon, settings)
        stage.write(CANDIDATES, scored, shard)
        received += len(proposed)

    reasons = stage.scan(CANDIDATES).select("reason")
    sound = reasons.select(pl.col("reason").null_count()).collect().item()
    stage.account("candidates", received, sound, reasons.drop_nulls())
