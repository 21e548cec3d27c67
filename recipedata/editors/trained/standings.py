"""Ranks the editors for the report, and says whether their gaps could be chance."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import polars as pl

from recipedata.editors.baselines import BASELINES
from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.scoring import CONTESTS, Contest
from recipedata.editors.trained.settings import MODELS, ModelSettings
from recipedata.editors.trained.tables import PREDICTIONS, SCORES
from recipedata.engine.report.build import Build
from recipedata.scoring.meanings import costliest_part
from recipedata.scoring.metrics import Totals
from recipedata.scoring.ranking import ranks
from recipedata.scoring.score import PARTS
from recipedata.scoring.table import percent, span
from recipedata.scoring.tasks import TASKS

SIGNIFICANT = 0.05
_WORDS = tomllib.loads(Path(__file__).with_name("standings.toml").read_text("utf-8"))


class Place(NamedTuple):
    rank: int
    editor: str
    totals: Totals
    #: The edit score's, in words.
    interval: str

    @property
    def is_trained(self) -> bool:
        return self.editor not in BASELINES

    @property
    def is_model(self) -> bool:
        """Whether it is a trained model with its own settings, and no variant."""
        return self.editor in MODELS

    @property
    def chooses_with(self) -> str | None:
        """The part of the score with which it chooses its answers, if any."""
        return None if self.is_trained else BASELINES[self.editor].chooses_with

    @property
    def summary(self) -> str:
        if not self.is_trained:
            return BASELINES[self.editor].summary
        model, *settings = self.editor.split()
        if not settings:
            return str(_WORDS["models"][model])
        phrases = (_WORDS["variants"].get(setting, f"with {setting}") for setting in settings)
        return f"The weights of {model}, but {', and '.join(phrases)}."


class Gap(NamedTuple):
    """How far an editor's edit score is above the `other`'s."""

    other: Place
    #: Out of 100, between the two scores as they are shown.
    points: float
    p_value: float | None

    @property
    def is_real(self) -> bool:
        return self.p_value is not None and self.p_value < SIGNIFICANT


@dataclass(frozen=True)
class Standings:
    contest: Contest
    #: The best first.
    places: list[Place]
    #: The test rows that were scored.
    rows: pl.DataFrame
    is_sample: bool
    p_values: dict[str, dict[str, float | None]]

    @property
    def best_trained(self) -> Place:
        return next(place for place in self.places if place.is_trained)

    @property
    def totals(self) -> dict[str, Totals]:
        return {place.editor: place.totals for place in self.places}

    @property
    def papers_metric(self) -> str:
        """The first metric of the task's rankings that is not from the edit score."""
        return next(m for m in TASKS[self.contest.task].shown if m not in ("edit_score", *PARTS))

    def gap(self, one: Place, other: Place) -> Gap:
        ours, theirs = (float(percent(p.totals["edit_score"])) for p in (one, other))
        either_way = ((one.editor, other.editor), (other.editor, one.editor))
        tests = (self.p_values.get(first, {}).get(second) for first, second in either_way)
        return Gap(other, ours - theirs, next((p for p in tests if p is not None), None))

    def weakness(self, one: Place, other: Place) -> str | None:
        """The part of the edit score in which `one` is furthest behind the `other`."""
        return costliest_part(one.totals, other.totals)


def standings_of(build: Build[ModelSettings]) -> list[Standings]:
    """Those of each contest that has scores."""
    release, found = release_of(build.workspace, build.corpus), []
    scores, tests = build.scan(SCORES).collect(), build.figures("score").get("p_values", {})
    predictions = build.scan(PREDICTIONS).select("task", "example").collect()
    for contest in CONTESTS:
        task, group, _ = contest
        own = scores.filter(task=task, group=group)
        if places := _places(own):
            rows = contest.rows_in(release, predictions)
            is_sample, p_values = own["sample_of"].count() > 0, tests.get(task, {}).get(group, {})
            found.append(Standings(contest, places, rows, is_sample, p_values))
    return found


def _places(scores: pl.DataFrame) -> list[Place]:
    """Editors of equal rank stay in their order, so a model comes before its variants."""
    overall = scores.filter(metric="edit_score")
    places = [
        Place(
            rank,
            editor,
            dict(scores.filter(editor=editor).select("metric", "score").iter_rows()),
            "" if low is None else span((low, high)),
        )
        for rank, (editor, low, high) in zip(
            ranks(overall["score"].to_list()), overall["editor", "low", "high"].rows(), strict=True
        )
    ]
    return sorted(places, key=lambda place: place.rank)
