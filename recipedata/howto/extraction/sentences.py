"""Splits headings into sentences, and reads each distinct one once."""

from collections.abc import Iterator, Sequence
from itertools import islice

import polars as pl

from recipedata.files.repair import repaired
from recipedata.howto.extraction.reader import read, read_dish
from recipedata.howto.extraction.task import Task
from recipedata.howto.language.resources import Language
from recipedata.howto.language.wordnet import load_wordnet
from recipedata.howto.tables import EXTRACTIONS, SENTENCE_KEY, SENTENCES
from recipedata.recipe.steps.sentences import sentences

SHARD = 5_000
"""Sentences: a few seconds of parsing."""


def sentences_in(headings: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each sentence of each heading. Only steps hold more than one."""
    whole = pl.concat_list("text")
    split = pl.when(pl.col("level") == "step").then(sentences(whole)).otherwise(whole)
    return (
        headings.with_columns(sentence=split, is_dish=pl.col("level") == "recipe")
        .explode("sentence")
        .filter(pl.col("sentence") != "")
        .with_columns(place=pl.int_range(pl.len()).over("article_id", "heading"))
    )


def distinct_sentences(headings: pl.LazyFrame) -> list[pl.LazyFrame]:
    distinct = sentences_in(headings).select(*SENTENCE_KEY).unique().sort(*SENTENCE_KEY).collect()
    return [distinct.slice(start, SHARD).lazy() for start in range(0, len(distinct) or 1, SHARD)]


def extract(distinct: pl.DataFrame, language: Language) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `sentences` and `extractions`."""
    wordnet = load_wordnet(language.wordnet)
    parsed = read(distinct.filter(~pl.col("is_dish"))["sentence"].to_list(), language)
    read_sentences, tasks = [], []
    for sentence, is_dish in distinct.iter_rows():
        reading = read_dish(sentence, wordnet) if is_dish else next(parsed)
        read_sentences.append((sentence, is_dish, reading.terms, len(reading.tasks)))
        tasks += [
            (sentence, is_dish, number, task.action, *task.fields.values())
            for number, task in enumerate(reading.tasks)
        ]
    return (
        pl.DataFrame(read_sentences, SENTENCES.schema, orient="row"),
        pl.DataFrame(tasks, EXTRACTIONS.schema, orient="row"),
    )


def tasks_in(texts: Sequence[str], language: Language) -> Iterator[list[Task]]:
    """The tasks of each text, found as a build finds them: repaired, and a sentence at a time."""
    whole = repaired(pl.Series("text", texts, pl.String)).to_frame()
    split = whole.select(sentences(pl.concat_list("text"))).to_series().to_list()
    readings = read([sentence for text in split for sentence in text], language)
    for text in split:
        yield [task for reading in islice(readings, len(text)) for task in reading.tasks]
