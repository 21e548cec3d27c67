"""Train a vector for each word of the corpus, with its part of speech."""

import polars as pl

from recipedata.howto.vectors import train_vectors
from recipedata.schemas.howto import HEADINGS, SENTENCES, VECTORS
from recipedata.workspace.howto import HowToWorkspace
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    settings, sentences = HowToWorkspace.of(stage.workspace).params.vectors, stage.scan(SENTENCES)
    stage.write(VECTORS, train_vectors(stage.scan(HEADINGS), sentences, settings))

    terms = sentences.select(term=pl.col("terms").explode().drop_nulls().unique()).collect()
    rare = terms.lazy().join(stage.scan(VECTORS), on="term", how="anti")
    reasons = rare.with_columns(reason=pl.lit("rare_word"))
    stage.account("words", len(terms), stage.count(VECTORS), reasons)
