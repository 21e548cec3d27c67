"""Match recipes of one dish by their names and by their contents, and score every match."""

from pathlib import Path

import polars as pl

from recipedata.dataset import inputs
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs import dishes, proposals, scoring, sides
from recipedata.dataset.pairs.neighbours import nearest_targets
from recipedata.dataset.schemas.build import (
    CANDIDATES,
    CONTENTS,
    GROUPS,
    LABELS,
    NUTRITION,
    RECORDS,
    STANDINGS,
    UNUSABLE_PAIRS,
)
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.settings.corpora import Part
from recipedata.dataset.sources.published_pairs import published_batches
from recipedata.engine.stage import Stage
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.tables.hashing import stable_hash


def run(stage: Stage[Settings]) -> None:
    settings, lexicon = stage.settings, lexicon_of(stage.workspace)
    diets, labels = (*lexicon.diets, *SOFT_DIETS), stage.scan(LABELS)
    shards = stage.shards(RECORDS, CONTENTS, GROUPS, STANDINGS, NUTRITION)
    recipes, profiles = sides.describe_recipes(shards, lexicon, settings)
    recipes = recipes.with_columns(draw=stable_hash("id", seed=settings.seed).rank("ordinal"))
    matches = dishes.match_names(recipes, lexicon, settings)

    given = inputs.published_pairs(stage.workspace, stage.corpus)
    published, near = _usable_pairs(stage, *given, recipes) if given else None, {}
    if published is None and "content" in settings.candidates.open_routes:
        roles = {diet: sides.roles(recipes, labels, diet, settings) for diet in diets}
        near = nearest_targets(recipes["dish"], profiles, roles)

    received, shard = 0, 0
    for diet in stage.progress(diets, "candidates", len(diets)):
        cast = sides.for_diet(recipes, labels, diet, settings)
        for proposed in (
            [proposals.propose(cast, matches, near.get(diet), settings)]
            if published is None
            else proposals.propose_published(published, recipes, matches, diet)
        ):
            stage.write(CANDIDATES, scoring.score(proposed, cast, profiles, diet, settings), shard)
            received, shard = received + len(proposed), shard + 1

    reasons = stage.scan(CANDIDATES).select("reason")
    sound = reasons.select(pl.col("reason").null_count()).collect().item()
    stage.account("candidates", received, sound, reasons.drop_nulls())


def _usable_pairs(
    stage: Stage[Settings], path: Path, source: Part, recipes: pl.DataFrame
) -> pl.DataFrame:
    """The published pairs that can be scored, as rows of `recipes`. The others are written out."""
    claims, usable, received = stage.settings.claims, [], 0
    for shard, batch in enumerate(published_batches(path)):
        ids = (source.id_prefix + pl.col("base_id", "target_id")).name.keep()
        screened = proposals.screen_published(batch.with_columns(ids), recipes, claims)
        stage.write(UNUSABLE_PAIRS, screened.drop_nulls("reason"), shard)
        usable.append(screened.filter(pl.col("reason").is_null()).select("base", "target", *claims))
        received += len(batch)
    stage.account("published_pairs", received, sum(map(len, usable)), stage.scan(UNUSABLE_PAIRS))
    return pl.concat(usable)
