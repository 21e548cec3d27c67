"""Match each target with the bases whose name it contains, and score every match."""

from pathlib import Path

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
    NUTRITION,
    RECORDS,
    STANDINGS,
    UNUSABLE_PAIRS,
)
from recipedata.settings.recipes import Settings
from recipedata.sources.published_pairs import published_batches


def run(stage: Stage[Settings]) -> None:
    settings, lexicon = stage.settings, lexicon_of(stage.workspace)
    recipes = scoring.recipe_facts(stage.joined(RECORDS, CONTENTS, GROUPS, STANDINGS, NUTRITION))
    recipes = proposals.with_draws(dishes.with_dishes(recipes, lexicon, settings), settings.seed)
    matches = dishes.match_names(recipes, lexicon, settings)

    path = inputs.published_pairs(stage.workspace, stage.corpus)
    published = _usable_pairs(stage, path, recipes) if path else None

    received, shard, diets = 0, 0, (*lexicon.diets, *SOFT_DIETS)
    for diet in stage.progress(diets, "candidates", len(diets)):
        sides = scoring.for_diet(recipes, stage.scan(LABELS), diet, settings)
        for proposed in (
            [proposals.propose(sides, matches, settings)]
            if published is None
            else proposals.propose_published(published, recipes, matches, diet)
        ):
            stage.write(CANDIDATES, scoring.score(proposed, sides, diet, settings), shard)
            received, shard = received + len(proposed), shard + 1

    reasons = stage.scan(CANDIDATES).select("reason")
    sound = reasons.select(pl.col("reason").null_count()).collect().item()
    stage.account("candidates", received, sound, reasons.drop_nulls())


def _usable_pairs(stage: Stage[Settings], path: Path, recipes: pl.DataFrame) -> pl.DataFrame:
    """The published pairs that can be scored, as rows of `recipes`. The others are written out."""
    claims, usable, received = stage.settings.claims, [], 0
    for shard, batch in enumerate(published_batches(path)):
        screened = proposals.screen_published(batch, recipes, claims)
        stage.write(UNUSABLE_PAIRS, screened.drop_nulls("reason"), shard)
        usable.append(screened.filter(pl.col("reason").is_null()).select("base", "target", *claims))
        received += len(batch)
    stage.account("published_pairs", received, sum(map(len, usable)), stage.scan(UNUSABLE_PAIRS))
    return pl.concat(usable)
