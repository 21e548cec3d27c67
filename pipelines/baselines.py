"""List the substitutions, written and mined, and score the baseline editors."""

import polars as pl

from recipedata.editing.substitutions.table import substitutions
from recipedata.engine.stage import Stage
from recipedata.evaluation import baselines
from recipedata.recipes.lexicon import lexicon_of
from recipedata.schemas.build import GROUPS, HELD_OUT, LABELS, RECORDS
from recipedata.schemas.released import COARSE_VOCABULARY, CRITIQUES, PAIRS, SUBSTITUTIONS
from recipedata.settings.recipes import Settings


def run(stage: Stage[Settings]) -> None:
    lexicon, pairs = lexicon_of(stage.workspace), stage.scan(PAIRS)
    considered = substitutions(pairs.filter(split="train"), lexicon)
    kept = considered.filter(pl.col("reason").is_null())
    stage.write(SUBSTITUTIONS, kept)
    rejected = considered.lazy().drop_nulls("reason")
    stage.account("substitutions", len(considered), stage.count(SUBSTITUTIONS), rejected)
    stage.tally("by_source", kept.lazy(), "source")
    if not stage.settings.baselines.score:
        return

    held_out = stage.scan(HELD_OUT).collect()["family"]
    retrieval = baselines.retriever(stage.shards(LABELS), stage.shards(RECORDS, GROUPS), held_out)
    editors = baselines.pair_editors(kept.filter(source="mined"), retrieval, lexicon)
    critiques, coarse = stage.scan(CRITIQUES).collect(), stage.scan(COARSE_VOCABULARY).collect()
    scores = {
        "pairs": baselines.score_on_pairs(editors, pairs.filter(split="test").collect(), lexicon),
        "critiques": baselines.score_on_critiques(critiques, coarse, lexicon),
    }
    if any(scores.values()):
        stage.measure(scores={task: table for task, table in scores.items() if table})
