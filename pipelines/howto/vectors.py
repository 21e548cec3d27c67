"""Train a vector for each word of the corpus, with its part of speech."""

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import HEADINGS, SENTENCES, VECTORS
from recipedata.howto.vectors import train_vectors


def run(stage: Stage[HowToSettings]) -> None:
    settings, sentences = stage.settings.vectors, stage.scan(SENTENCES)
    stage.write(VECTORS, train_vectors(stage.scan(HEADINGS), sentences, settings))

    terms = sentences.select(term=pl.col("terms").explode().drop_nulls().unique()).collect()
    rare = terms.lazy().join(stage.scan(VECTORS), on="term", how="anti")
    reasons = rare.with_columns(reason=pl.lit("rare_word"))
    stage.account("words", len(terms), stage.count(VECTORS), reasons)
