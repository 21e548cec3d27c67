"""The parts of a report that are about the models."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.editors.trained.scoring import CONTESTS
from recipedata.editors.trained.settings import ModelSettings
from recipedata.editors.trained.shown_answers import examples_of
from recipedata.editors.trained.standings import SIGNIFICANT, standings_of
from recipedata.editors.trained.tables import SHOWN_ANSWERS
from recipedata.engine.report.build import Build
from recipedata.engine.report.topic import Finding, Section, Topic
from recipedata.scoring.meanings import MEANINGS
from recipedata.scoring.metrics import METRICS
from recipedata.scoring.score import PARTS, VERSION

_TRIAL = "tiny"


class ScoreTable(NamedTuple):
    caption: str
    editors: list[str]
    rows: list[list[str]]
    """A metric's label, and each editor's score."""


def score_tables(scores: pl.DataFrame) -> list[ScoreTable]:
    """A star marks a baseline that differs from the first model in the paired test."""
    tables = []
    for task, group, caption in CONTESTS:
        some = scores.filter(task=task, group=group)
        cells = {
            (editor, metric): f"{100 * score:.1f}" + "*" * (p is not None and p < SIGNIFICANT)
            for _, editor, _, metric, score, *_, p, _ in some.iter_rows()
        }
        editors = some["editor"].unique(maintain_order=True).to_list()
        rows = [
            [METRICS[metric].label, *(cells.get((editor, metric), "") for editor in editors)]
            for metric in some["metric"].unique(maintain_order=True)
        ]
        tables += (
            [ScoreTable(caption + ", a sample" * _is_sample(some), editors, rows)] if rows else []
        )
    return tables


def _is_sample(scores: pl.DataFrame) -> bool:
    return scores["sample_of"].count() > 0


def trial(build: Build[ModelSettings]) -> Finding | None:
    if build.workspace.settings.corpora[build.corpus].preset != _TRIAL:
        return None
    detail = (
        f"The preset `{_TRIAL}` only shows that training runs. Its models are of no use, and "
        "their scores say nothing about the methods."
    )
    return Finding("warned", "This is a trial.", detail, "training")


def leaderboard(build: Build[ModelSettings]) -> dict[str, Any] | None:
    if not (tables := standings_of(build)):
        return None
    return {"tables": tables, "metrics": METRICS, "score_parts": PARTS, "version": VERSION}


def edits(build: Build[ModelSettings]) -> dict[str, Any] | None:
    answers = build.scan(SHOWN_ANSWERS).collect()
    groups = {table.contest.title: examples_of(answers, table) for table in standings_of(build)}
    return {"groups": groups} if groups else None


def scores(build: Build[ModelSettings]) -> dict[str, Any] | None:
    return {"tables": tables, "metrics": METRICS} if (tables := standings_of(build)) else None


def training(build: Build[ModelSettings]) -> dict[str, Any]:
    preset = build.workspace.settings.corpora[build.corpus].preset
    return {"models": build.figures("train"), "preset": preset}


REPORT = Topic(
    template=Path(__file__).with_name("report.html"),
    opening=(
        Section("leaderboard", "Which is best", "score", leaderboard),
        Section("edits", "Edits side by side", "score", edits),
        Section("scores", "All scores", "score", scores),
        Section("training", "Training", "train", training),
    ),
    about=(
        "This page reports on editors: programs that change a recipe to fit a diet, or to add or "
        "remove a food. recipedata trained some on a dataset, and scored them on its test split "
        "beside baselines, which are not trained."
    ),
    findings=(trial,),
    glossary=MEANINGS,
    reasons={
        "test_split": "It is in the test split, which no model reads.",
        "repost": "Another recipe of its cluster is kept.",
        "no_steps": "It has no steps.",
        "no_ingredients": "It has no ingredients.",
    },
)
