"""Parses each distinct sentence once, and gives every use of a task its frame."""

import polars as pl

from recipedata.hashing import stable_id
from recipedata.howto.extraction import read, read_dish
from recipedata.howto.language import Language
from recipedata.howto.wordnet import load_wordnet
from recipedata.normalize.sentences import sentences
from recipedata.schemas.howto import EXTRACTIONS, FRAMES, SENTENCE_KEY, SENTENCES, TASK_COLUMNS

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
            (sentence, is_dish, number, task.action, *(getattr(task, c) for c in TASK_COLUMNS))
            for number, task in enumerate(reading.tasks)
        ]
    return (
        pl.DataFrame(read_sentences, SENTENCES.schema, orient="row"),
        pl.DataFrame(tasks, EXTRACTIONS.schema, orient="row"),
    )


def build_frames(
    articles: pl.LazyFrame, headings: pl.LazyFrame, extractions: pl.LazyFrame
) -> pl.DataFrame:
    order = ("article_id", "heading", "place", "number")
    frames = (
        sentences_in(headings)
        .join(extractions, on=list(SENTENCE_KEY))
        .join(articles.select("article_id", "category", "url"), on="article_id")
        .sort(order)
        .with_columns(
            frame_id=stable_id("f", *order),
            objects=pl.concat_list("things", "objects").list.unique(maintain_order=True),
        )
        .collect()
    )
    frames = _with_neighbours(_with_hierarchy(frames, headings.collect()))
    no_frames = pl.col("parents", "sub_tasks", "previous", "next").fill_null([])
    return FRAMES.conform(frames.with_columns(no_frames))


def _with_hierarchy(frames: pl.DataFrame, headings: pl.DataFrame) -> pl.DataFrame:
    """The steps of a method whose heading names no task belong to the title's."""
    stated = frames.group_by("article_id", above="heading").agg(parents="frame_id")
    has_task = headings.join(
        stated, left_on=["article_id", "under"], right_on=["article_id", "above"], how="left"
    ).select(
        "article_id",
        "heading",
        above=pl.when(pl.col("parents").is_null() & (pl.col("heading") > 0))
        .then(pl.lit(0, pl.UInt32))
        .otherwise("under"),
    )
    frames = frames.join(has_task, on=["article_id", "heading"], maintain_order="left")
    below = frames.group_by("article_id", heading="above").agg(sub_tasks="frame_id")
    return frames.join(stated, on=["article_id", "above"], how="left", maintain_order="left").join(
        below, on=["article_id", "heading"], how="left", maintain_order="left"
    )


def _with_neighbours(frames: pl.DataFrame) -> pl.DataFrame:
    """Steps follow each other, and so do parts. Methods are alternatives, so they do not."""
    run, action = ["article_id", "under", "level"], ["heading", "place", "action"]
    actions = (
        frames.filter(pl.col("level").is_in(["step", "part"]))
        .group_by(*run, *action, maintain_order=True)
        .agg("frame_id")
        .select(
            "article_id",
            *action,
            previous=pl.col("frame_id").shift(1).over(run),
            next=pl.col("frame_id").shift(-1).over(run),
        )
    )
    return frames.join(actions, on=["article_id", *action], how="left", maintain_order="left")
