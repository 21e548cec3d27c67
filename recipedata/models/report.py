"""The parts of a report that are about the models."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.evaluation.metrics import METRICS
from recipedata.hashing import stable_hash
from recipedata.models.inputs import read, release_of
from recipedata.models.settings import MODELS, ModelSettings
from recipedata.models.tables import PREDICTIONS, SCORES
from recipedata.report.build import Build
from recipedata.report.topic import Section, Topic

SHOWN = 8
#: The groups that get a table, with their captions.
_GROUPS = {
    ("pairs", "all"): "Test pairs",
    ("critiques", "add"): "Critiques that add",
    ("critiques", "remove"): "Critiques that remove",
}
SIGNIFICANT = 0.05


class ScoreTable(NamedTuple):
    caption: str
    editors: list[str]
    rows: list[list[str]]
    """A metric's label, and each editor's score."""


def score_tables(scores: pl.DataFrame) -> list[ScoreTable]:
    """A star marks a baseline that differs from the model in the paired test."""
    tables = []
    for (task, group), caption in _GROUPS.items():
        some = scores.filter(task=task, group=group)
        cells = {
            (editor, metric): f"{100 * score:.1f}" + "*" * (p is not None and p < SIGNIFICANT)
            for _, editor, _, metric, score, p in some.iter_rows()
        }
        editors = some["editor"].unique(maintain_order=True).to_list()
        rows = [
            [METRICS[metric].label, *(cells.get((editor, metric), "") for editor in editors)]
            for metric in some["metric"].unique(maintain_order=True)
        ]
        tables += [ScoreTable(caption, editors, rows)] if rows else []
    return tables


def scores(build: Build[ModelSettings]) -> dict[str, Any] | None:
    tables = score_tables(build.scan(SCORES).collect())
    return {"tables": tables} if tables else None


def training(build: Build[ModelSettings]) -> dict[str, Any]:
    return {"models": build.figures("train")}


def edits(build: Build[ModelSettings]) -> dict[str, Any] | None:
    release = release_of(build.workspace, build.corpus)
    pairs = read(release, "pairs", ["test"], "pair_id", "base_title", "diet", "base_ingredients")
    critiques = read(
        release,
        "critiques",
        ["test"],
        "critique_id",
        "title",
        "action",
        "ingredient",
        "ingredients",
    )
    asked = {id_: (title, diet, base) for id_, title, diet, base in pairs.iter_rows()}
    asked |= {row[0]: (row[1], " ".join(row[2:4]), row[4]) for row in critiques.iter_rows()}
    drawn = (
        build.scan(PREDICTIONS)
        .filter(pl.col("editor").is_in(MODELS))
        .sort("editor", stable_hash("example"))
        .group_by("editor", maintain_order=True)
        .head(SHOWN)
        .collect()
    )
    rows = [(*asked[r["example"]], r) for r in drawn.to_dicts() if r["example"] in asked]
    return {"rows": rows} if rows else None


REPORT = Topic(
    template=Path(__file__).with_name("report.html"),
    opening=(
        Section("scores", "Scores", "score", scores),
        Section("edits", "Edits", "predict", edits),
        Section("training", "Training", "train", training),
    ),
    reasons={
        "test_split": "It is in the test split, which no model reads.",
        "repost": "Another recipe of its cluster is kept.",
        "no_steps": "It has no steps.",
        "no_ingredients": "It has no ingredients.",
    },
)
