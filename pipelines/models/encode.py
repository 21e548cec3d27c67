"""Learn the tokens from the train recipes, and encode the train and validation rows."""

from functools import partial

import polars as pl

from recipedata.dataset.lexicon import load_lexicon
from recipedata.editors.trained import encoding
from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.revisions import revisions_of
from recipedata.editors.trained.settings import ModelSettings
from recipedata.editors.trained.tables import (
    TRAINING_PAIRS,
    TRAINING_RECIPES,
    TRAINING_REVISIONS,
    TRAINING_SUBSTITUTIONS,
    TRAINING_TEXTS,
)
from recipedata.engine.stage import Stage
from recipedata.tables.running import slices

_SHARD = 2_000


def run(stage: Stage[ModelSettings]) -> None:
    release = release_of(stage.workspace, stage.corpus)
    vocabulary = encoding.learn_vocabulary(release, stage.settings.preset(stage.corpus).tokens)
    vocabulary.save(stage.draft)

    screened = encoding.screen_recipes(release)
    ids = screened.filter(pl.col("reason").is_null())["id"]
    shards = encoding.encode_recipes(release, ids, vocabulary)
    for shard, recipes in enumerate(stage.progress(shards, "recipes", total=None)):
        stage.write(TRAINING_RECIPES, recipes, shard)
    lexicon = load_lexicon(stage.workspace.top)
    edits = encoding.edits_of(release)
    stage.write(TRAINING_PAIRS, pairs := encoding.encode_pairs(edits, vocabulary, lexicon))
    sources = slices(encoding.revision_sources(release, ids, edits), _SHARD)
    stage.map(partial(revisions_of, lexicon=lexicon), sources, TRAINING_REVISIONS)
    used = pl.concat([ids, pairs["base_id"], pairs["target_id"]])
    for shard, texts in enumerate(encoding.texts_of(release, used)):
        stage.write(TRAINING_TEXTS, texts, shard)
    substitutions = release.read("substitutions", ["train"], *TRAINING_SUBSTITUTIONS.columns)
    stage.write(TRAINING_SUBSTITUTIONS, substitutions.unique(maintain_order=True))

    rejects = screened.lazy().drop_nulls("reason")
    stage.account("recipes", len(screened), stage.count(TRAINING_RECIPES), rejects)
    stage.tally("pairs", stage.scan(TRAINING_PAIRS), "split")
    stage.measure(tokens=len(vocabulary.tokens), foods=len(vocabulary.foods))
