"""The answers that the report shows: draws them, gives their findings and marks their changes."""

from typing import NamedTuple

import polars as pl

from recipedata.editors.findings import worded
from recipedata.editors.marking import Marked, marked_lines, marked_steps
from recipedata.editors.trained.scoring import CONTESTS
from recipedata.editors.trained.settings import MODELS
from recipedata.editors.trained.standings import Place, Standings
from recipedata.editors.trained.tables import SHOWN_ANSWERS
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.request import Recipe, Request, request_of
from recipedata.release import Release
from recipedata.scoring.lists import have_lost_slashes
from recipedata.scoring.sampling import sample_of
from recipedata.scoring.score import score_of
from recipedata.scoring.tasks import TASKS

#: The test examples of each contest that are shown. They are spread over its diets or foods.
SHOWN = 5


class ShownAnswer(NamedTuple):
    #: All the editors that gave it, the best first.
    places: list[Place]
    #: Whether it is from the best editor, the best trained one, or a model with its own settings.
    is_main: bool
    score: float
    #: The points that each took, and its words.
    findings: list[tuple[float, str]]
    lines: list[Marked]
    steps: list[Marked]


def with_findings(predictions: pl.DataFrame, release: Release, lexicon: Lexicon) -> pl.DataFrame:
    """The rows of `SHOWN_ANSWERS`."""
    shown = []
    for contest in (one for one in CONTESTS if one.task in predictions["task"]):
        rows, key = contest.rows_in(release, predictions), TASKS[contest.task].key
        lost_slashes = any(have_lost_slashes(rows, name) for name in ("lines", "base_lines"))
        for row in sample_of(rows, SHOWN).iter_rows(named=True):
            for answer in predictions.filter(task=contest.task, example=row[key]).to_dicts():
                recipe = Recipe("", answer["ingredients"], answer["steps"])
                score = score_of(request_of(row), recipe, lexicon, lost_slashes)
                losses = sorted(score.findings, key=lambda one: -one.points)
                words, points = list(worded(losses, recipe)), [one.points for one in losses]
                shown.append(answer | {"score": score.value, "findings": words, "points": points})
    return pl.DataFrame(shown, SHOWN_ANSWERS.schema)


def examples_of(
    answers: pl.DataFrame, standings: Standings
) -> list[tuple[Request, list[ShownAnswer]]]:
    """Each request of the contest that the `answers` have, with each distinct answer to it."""
    task, examples = TASKS[standings.contest.task], []
    answers, places = answers.filter(task=task.name), {p.editor: p for p in standings.places}
    main = {standings.places[0].editor, standings.best_trained.editor, *MODELS}
    rows = standings.rows.filter(pl.col(task.key).is_in(answers["example"].implode()))
    for row in rows.iter_rows(named=True):
        request = request_of(row)
        distinct = (
            answers.filter(example=row[task.key])
            .sort(pl.col("editor").cast(pl.Enum(list(places))))
            .group_by("ingredients", "steps", maintain_order=True)
            .agg("editor", pl.col("score", "points", "findings").first())
        )
        shown = [
            ShownAnswer(
                [places[editor] for editor in editors],
                not main.isdisjoint(editors),
                score,
                list(zip(points, findings, strict=True)),
                marked_lines(request.written.ingredients, lines),
                marked_steps(request.written.steps, steps),
            )
            for lines, steps, editors, score, points, findings in distinct.iter_rows()
        ]
        examples.append((request, shown))
    return examples
