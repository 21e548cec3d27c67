"""Which editors are compared on a release's test split, and their scores."""

import json
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

import polars as pl

from recipedata.editors.baselines import BASELINES
from recipedata.editors.trained.settings import MODELS, Editing, ModelName
from recipedata.editors.trained.tables import SCORES
from recipedata.food.lexicon import Lexicon
from recipedata.release import Release
from recipedata.scoring.evaluation import scored, summaries
from recipedata.scoring.examples import read_examples
from recipedata.scoring.metrics import METRICS, Scored
from recipedata.scoring.sampling import sample_of
from recipedata.scoring.statistics import p_value
from recipedata.scoring.tasks import TASKS, Task

#: By group, by editor, and by each editor that follows it in the predictions.
PValues = dict[str, dict[str, dict[str, float | None]]]


class Contest(NamedTuple):
    """Test rows on which editors are ranked. A mean would hide a model that only removes well."""

    task: str
    group: str
    title: str

    @property
    def has_row(self) -> pl.Expr:
        return pl.lit(True) if self.group == "all" else pl.col("action") == self.group

    def rows_in(self, release: Release, predictions: pl.DataFrame) -> pl.DataFrame:
        """The release's rows for it that were answered."""
        answered = predictions.filter(task=self.task)["example"].implode()
        is_answered = pl.col(TASKS[self.task].key).is_in(answered)
        return read_examples(release, self.task, "test").filter(self.has_row, is_answered)


CONTESTS = (
    Contest("pairs", "all", "Editing for a diet"),
    Contest("critiques", "add", "Adding a food"),
    Contest("critiques", "remove", "Removing a food"),
)


def variants(model: ModelName, settings: Editing) -> Iterator[tuple[str, Editing]]:
    """The model as it is set, and then with each other choice, by name."""
    yield model, settings
    for changes in MODELS[model].variants:
        if (changed := settings.model_copy(update=changes)) != settings:
            words = (
                f"{name}={json.dumps(value)}".replace('"', "") for name, value in changes.items()
            )
            yield " ".join([model, *words]), changed


def score(
    predictions: pl.DataFrame, release: Release, lexicon: Lexicon
) -> tuple[pl.DataFrame, dict[str, PValues]]:
    """The rows of `SCORES`, and for each task the paired tests of the edit score.

    A task's first editor is a model. Each baseline is tested against it in every metric.
    """
    rows, p_values = [], {}
    for (name,), of_task in predictions.group_by("task", maintain_order=True):
        task = TASKS[str(name)]
        answers = of_task.rename({"example": task.key}).partition_by("editor", maintain_order=True)
        whole = read_examples(release, task.name, "test")
        examples = sample_of(whole, len(answers[0]))
        size = len(whole) if len(examples) < len(whole) else None
        systems = scored(release, task, whole, examples, answers, lexicon)
        editors = {own["editor"][0]: one for own, one in zip(answers, systems, strict=True)}
        for editor, own in editors.items():
            result = summaries(task, examples, [own, *systems[: editor in BASELINES]])
            groups = (group for by in task.by for group in result[f"by_{by}"].items())
            for group, scores in (("all", result), *groups):
                rows += [(task.name, editor, group, *one, size) for one in _metrics(scores)]
        p_values[task.name] = _p_values(task, examples, editors)
    return pl.DataFrame(rows, SCORES.schema, orient="row"), p_values


def _p_values(task: Task, examples: pl.DataFrame, editors: Mapping[str, Scored]) -> PValues:
    tests: PValues = {}
    for contest in (one for one in CONTESTS if one.task == task.name):
        rows = examples.with_row_index().filter(contest.has_row)
        of_group = tests.setdefault(contest.group, {})
        scores = {name: one.scores["edit_score"][rows["index"]] for name, one in editors.items()}
        for one, other in combinations(scores, 2):
            gaps = scores[one] - scores[other]
            of_group.setdefault(one, {})[other] = p_value(gaps, rows[task.unit])
    return tests


def _metrics(scores: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    for metric in (name for name in METRICS if scores.get(name) is not None):
        low, high = scores.get("intervals", {}).get(metric) or (None, None)
        yield (
            metric,
            scores[metric],
            low,
            high,
            scores.get("against", {}).get(metric, {}).get("p_value"),
        )


def nested(scores: pl.DataFrame) -> dict[str, Any]:
    """By task, editor, group and metric. Scores on a sample have `sample_of` beside them."""
    tree: dict[str, Any] = {}
    for task, editor, group, metric, value, *_, whole in scores.iter_rows():
        groups = tree.setdefault(task, {}).setdefault(editor, {})
        groups.setdefault(group, {"sample_of": whole} if whole else {})[metric] = value
    return tree
