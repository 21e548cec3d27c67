"""Gives every use of a task its frame: its attributes, and the tasks around it."""

import polars as pl

from recipedata.howto.extraction.sentences import sentences_in
from recipedata.howto.tables import FRAMES, RELATIONS, SENTENCE_KEY
from recipedata.tables.hashing import stable_id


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
            frame_id=stable_id("f", "article_id", "heading", "place", "action", "weak"),
            objects=pl.concat_list("things", "objects").list.unique(maintain_order=True),
        )
        .collect()
    )
    frames = _with_neighbours(_with_hierarchy(frames))
    no_frames = pl.col(RELATIONS).fill_null([])
    return FRAMES.conform(frames.with_columns(no_frames))


def _with_hierarchy(frames: pl.DataFrame) -> pl.DataFrame:
    """Adds `parents` and `sub_tasks`. Under a heading with no task, the parent is the title."""
    stated = frames.group_by("article_id", above="heading").agg(parents="frame_id")
    is_orphan = ~pl.col("under").is_in(pl.col("heading").implode()).over("article_id")
    frames = frames.with_columns(above=pl.when(is_orphan).then(0).otherwise("under"))
    below = frames.group_by("article_id", heading="above").agg(sub_tasks="frame_id")
    return frames.join(stated, on=["article_id", "above"], how="left", maintain_order="left").join(
        below, on=["article_id", "heading"], how="left", maintain_order="left"
    )


def _with_neighbours(frames: pl.DataFrame) -> pl.DataFrame:
    """Adds `previous` and `next` to steps and parts. Methods are alternatives, and get none."""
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
