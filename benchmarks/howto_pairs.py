"""Pairs of frames and their labels, for `howto_train.py` and `howto_clusters.py`.

`howto_pairs.csv` holds frame ids and no text. Its labels are model-labelled, from the sheet below:
is this the same task, so that one entry of a knowledge base could serve both uses?
"""

import random
from pathlib import Path

import polars as pl

from recipedata.engine.pipeline import Workspace

LABELS = Path(__file__).with_suffix(".csv")
Pair = tuple[str, str]


def pairs_within(members: pl.DataFrame, cluster: str, count: int, seed: int) -> list[Pair]:
    """A frame at random, and another of its cluster, so that a cluster counts by its frames."""
    draw = random.Random(seed)
    clusters = members.sort("frame_id").group_by(cluster, maintain_order=True).agg("frame_id")
    shared = [frames for frames in clusters["frame_id"].to_list() if len(frames) > 1]
    drawn = draw.choices(shared, list(map(len, shared)), k=count)
    return [tuple(sorted(draw.sample(frames, 2))) for frames in drawn]


def read_labels() -> pl.DataFrame:
    return pl.read_csv(LABELS)


def print_sheet(pairs: set[Pair], workspace: Workspace, corpus: str) -> None:
    """In the order of their ids, and with nothing of how they were drawn or clustered."""
    titles = workspace.scan(corpus, "articles").select("article_id", "title")
    frames = workspace.scan(corpus, "frames").join(titles, on="article_id")
    text = pl.format(
        "{} | {} | {}",
        "weak",
        pl.col("sentence").str.head(90),
        pl.col("title").str.strip_prefix("How to ").str.head(60),
    )
    shown = dict(frames.select("frame_id", text).collect().iter_rows())
    for a, b in sorted(pairs):
        print(f"{a},{b}\t{shown[a]}\t{shown[b]}")
