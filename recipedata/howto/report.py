"""The parts of a report that are about HowToKB."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.sources.rejects import REASONS, REJECT
from recipedata.engine.report import charts
from recipedata.engine.report.build import Build
from recipedata.engine.report.examples import PER_REASON, examples_of
from recipedata.engine.report.topic import Example, Section, Topic
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import FRAMES, MEMBERSHIPS, RELATIONS, SENTENCES, TASKS
from recipedata.tables.hashing import stable_hash

SHOWN = 15
_WORDS = tomllib.loads(Path(__file__).with_name("report.toml").read_text("utf-8"))


def overview(build: Build[HowToSettings]) -> dict[str, Any]:
    frames = build.figures("frames")
    totals = {
        "Articles": build.figures("ingest")["articles"],
        "Frames": sum(frames["frames"].values()),
    }
    totals |= {name.capitalize(): count for name, count in build.figures("cluster").items()}
    counts = {"Frames by level": frames["frames"], "Frames with each attribute": frames["filled"]}
    plots = {caption: charts.bars(rows, caption) for caption, rows in counts.items()}
    return {"totals": totals, "plots": plots, "notes": _WORDS["overview"]}


def extractions(build: Build[HowToSettings]) -> dict[str, Any]:
    return {"frames": _drawn(build.scan(FRAMES), "frame_id", SHOWN).to_dicts()}


def joined(build: Build[HowToSettings]) -> dict[str, Any] | None:
    tasks = _drawn(build.scan(TASKS).filter(pl.col("names").list.len() > 1), "task_id", SHOWN)
    return {"tasks": _with_names(build, tasks)} if len(tasks) else None


def split(build: Build[HowToSettings]) -> dict[str, Any] | None:
    """The two commonest senses of names that have several."""
    uses = build.scan(FRAMES).join(build.scan(MEMBERSHIPS), on="frame_id")
    senses = uses.group_by("weak", "task_id").len().sort("len", "task_id", descending=True)
    two = senses.group_by("weak").agg(pl.col("task_id").head(2))
    drawn = _drawn(two.filter(pl.col("task_id").list.len() == 2), "weak", SHOWN // 2)
    ids = drawn.lazy().explode("task_id")
    tasks = ids.join(build.scan(TASKS), on="task_id", maintain_order="left").collect()
    return {"tasks": _with_names(build, tasks)} if len(tasks) else None


def taskless_sentences(build: Build[HowToSettings], _: Sequence[str]) -> dict[str, list[Example]]:
    drawn = _drawn(build.scan(SENTENCES).filter(tasks=0), "sentence", PER_REASON)
    return {"no_task": list(map(Example, drawn["sentence"]))}


def _drawn(rows: pl.LazyFrame, key: str, count: int) -> pl.DataFrame:
    return rows.sort(stable_hash(key), maintain_order=True).head(count).collect()


def _with_names(build: Build[HowToSettings], tasks: pl.DataFrame) -> list[dict[str, Any]]:
    names = build.scan(TASKS).select("task_id", "name").collect()
    name_of = pl.element().replace(names["task_id"], names["name"])
    return tasks.with_columns(pl.col(RELATIONS).list.eval(name_of)).to_dicts()


REPORT = Topic(
    template=Path(__file__).with_name("report.html"),
    about=_WORDS["about"],
    notes=_WORDS["funnel"],
    opening=(
        Section("overview", "Overview", "frames", overview),
        Section("extractions", "Extractions", "frames", extractions),
    ),
    details=(
        Section("joined", "Joined names", "cluster", joined),
        Section("split", "Split names", "cluster", split),
    ),
    reasons={
        **REASONS,
        "no_article": "No article has the title that this list of things needed is for.",
        "no_things": "The list names no things. It may be a list of steps.",
        "no_task": "No task was found in the sentence.",
        "no_frame": "No task was found in the article's title or in any of its steps.",
        "rare_word": "The word gets no vector of its meaning, because it is in fewer sentences "
        "than the setting vectors.min_count, or stands beside no other common word.",
    },
    examples={
        ("ingest", "records"): examples_of(REJECTS, REJECT),
        ("extract", "sentences"): taskless_sentences,
    },
)
