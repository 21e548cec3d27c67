"""Match each target with the bases whose name it contains, and score every match."""

import polars as pl

from recipedata.pairs.candidates import RECIPE_COLUMNS, find_candidates, with_names
from recipedata.schemas.build import CANDIDATES, CONTENTS, GROUPS, LABELS, RECORDS, STANDINGS
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    recipes = stage.recipes(RECORDS, CONTENTS, GROUPS, STANDINGS).select(RECIPE_COLUMNS).collect()
    recipes = with_names(recipes, stage.settings)
    by_diet = find_candidates(recipes, stage.scan(LABELS), stage.lexicon, stage.settings)
    received = 0
    for shard, (proposed, scored) in enumerate(stage.progress(by_diet, "candidates", total=None)):
        stage.write(CANDIDATES, scored, shard)
        received += proposed

    reasons = stage.scan(CANDIDATES).select("reason")
    sound = reasons.select(pl.col("reason").null_count()).collect().item()
    stage.account("candidates", received, sound, reasons.drop_nulls())
