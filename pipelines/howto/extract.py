"""Parse each distinct sentence once, and extract its tasks with their roles."""

from functools import partial

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.howto.extraction.sentences import distinct_sentences, extract
from recipedata.howto.inputs import language_of
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import EXTRACTIONS, HEADINGS, SENTENCES


def run(stage: Stage[HowToSettings]) -> None:
    language = language_of(stage.workspace).checked()
    shards = distinct_sentences(stage.scan(HEADINGS))
    stage.map(partial(extract, language=language), shards, SENTENCES, EXTRACTIONS)

    received = pl.concat(shards).select(pl.len()).collect().item()
    kept = stage.scan(EXTRACTIONS).filter(number=0).select(pl.len()).collect().item()
    taskless = stage.scan(SENTENCES).filter(tasks=0).with_columns(reason=pl.lit("no_task"))
    stage.account("sentences", received, kept, taskless)
