"""Give each use of a task its frame: its category, parent, sub-tasks, previous and next."""

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.howto.frames import build_frames
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import ARTICLES, EXTRACTIONS, FRAMES, HEADINGS, TRAITS


def run(stage: Stage[HowToSettings]) -> None:
    articles = stage.scan(ARTICLES)
    stage.write(FRAMES, build_frames(articles, stage.scan(HEADINGS), stage.scan(EXTRACTIONS)))

    frames = stage.scan(FRAMES)
    framed = frames.select("article_id").unique().collect()
    taskless = articles.join(framed.lazy(), on="article_id", how="anti")
    reasons = taskless.with_columns(reason=pl.lit("no_frame"))
    stage.account("articles", stage.count(ARTICLES), len(framed), reasons)
    stage.tally("frames", frames, "level")
    filled = {name: pl.concat_list(name).list.drop_nulls().list.len().gt(0) for name in TRAITS}
    stage.measure(filled=frames.select(**filled).sum().collect().row(0, named=True))
