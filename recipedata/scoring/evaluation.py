"""Score one editor on a release, or two against each other."""

import os
from collections.abc import Callable
from numbers import Integral
from typing import Any

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, given_or_built_in
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.outcomes import Outcome, counted
from recipedata.release import Release
from recipedata.scoring import statistics
from recipedata.scoring.examples import read_config, read_examples, released_names
from recipedata.scoring.lists import distinct
from recipedata.scoring.matching import matched
from recipedata.scoring.metrics import Scored, score_critiques, score_pairs, score_requests
from recipedata.scoring.predictions import Given, Predictions, read_predictions
from recipedata.scoring.sampling import sample_of
from recipedata.scoring.score import VERSION
from recipedata.scoring.tasks import PAIRS, Task, rows_with, task_of, values_in

_CONSEQUENCES = {
    Outcome.cut: "are cut short, and are scored as far as they go. Raise max_tokens.",
    Outcome.refused: "were refused by the model, and score as empty.",
    Outcome.filtered: "were filtered by the server, and score as empty.",
    Outcome.failed: "failed, and score as empty. Run `predict` again to ask for them.",
    Outcome.unreadable: "hold no recipe that can be read, and score as empty.",
}
_USE_THE_WORKSPACE = "To use the lexicon that built it, run the command inside its workspace."


def evaluate(
    release: str | os.PathLike[str],
    predictions: Given,
    *,
    against: Given | None = None,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
) -> dict[str, Any]:
    """Score an editor's predictions on a release's pairs, critiques or requests.

    `predictions` is the path of a JSON Lines file, dictionaries or a data frame. Each has a
    `pair_id`, a `critique_id` or a `request_id`, and `ingredients` and `steps` or a whole recipe's
    `text`. `against` is a second editor's, for a paired test.
    `limit` scores only the sample that `recipedata predict --limit` takes. The result is what
    `recipedata evaluate --json` prints: see docs/evaluation.md.
    """
    if limit is not None and (
        isinstance(limit, bool) or not isinstance(limit, Integral) or limit < 1
    ):
        raise RecipeDataError(f"The limit must be a whole number from 1 up, not {limit!r}.")
    lexicon = given_or_built_in(lexicon)
    given = [read_predictions(predictions, "`predictions`", lexicon)]
    if against is not None:
        given.append(read_predictions(against, "`against`", lexicon))
    key = given[0].key
    if given[-1].key != key:
        raise RecipeDataError(
            f"{given[0].source} has {key}s and {given[1].source} has {given[1].key}s. "
            "Compare two editors on the same task."
        )
    task = task_of([key])
    opened = Release(release).require_text()
    whole = read_examples(opened, task.name, split)
    examples = sample_of(whole, limit)
    answers = [_answers(whole, examples, one, split) for one in given]
    systems = scored(opened, task, whole, examples, answers, lexicon)
    outcomes = [counted(one.outcomes[name] for name in examples[key]) for one in given]
    warnings = [
        warning
        for one, counts in zip(given, outcomes, strict=True)
        for warning in _answer_warnings(one, counts, opened)
    ]
    return {
        "task": task.name,
        "split": split,
        "score_version": VERSION,
        "sample_of": len(whole) if len(examples) < len(whole) else None,
        "unread": len(set(given[0].unread).intersection(examples[key])),
        "outcomes": outcomes[0],
        "repairs": given[0].repairs,
        "chooses_with": given[0].chooses_with,
        **summaries(task, examples, systems),
        "warnings": warnings + _lexicon_warnings(opened, task, task.diets(examples), lexicon),
    }


def scored(
    release: Release,
    task: Task,
    whole: pl.DataFrame,
    examples: pl.DataFrame,
    answers: list[pl.DataFrame],
    lexicon: Lexicon,
) -> list[Scored]:
    """Each editor's scores on each of the `examples`, which are all or some of a `whole` split."""
    known = released_names(release, distinct(*(rows["ingredients"] for rows in answers)))
    scorers: dict[str, Callable[[pl.DataFrame], Scored]] = {
        "pairs": lambda rows: score_pairs(examples, rows, lexicon, known, whole),
        "critiques": lambda rows: score_critiques(
            examples, rows, lexicon, read_config(release, "coarse_vocabulary"), known
        ),
        "requests": lambda rows: score_requests(examples, rows, lexicon),
    }
    return list(map(scorers[task.name], answers))


def summaries(task: Task, examples: pl.DataFrame, systems: list[Scored]) -> dict[str, Any]:
    """The first system's means, in all and by group, and paired tests against any second one."""
    units = examples[task.unit]
    groups = {f"by_{by}": _by_value(systems, units, examples[name]) for by, name in task.by.items()}
    return _summary(systems, units) | groups


def _answers(
    whole: pl.DataFrame, examples: pl.DataFrame, given: Predictions, split: str
) -> pl.DataFrame:
    """The predictions for the `examples`. Those for the rest of the `whole` split are ignored."""
    ids, predicted = whole[given.key], given.rows[given.key]
    if not predicted.is_in(ids.implode()).any():
        raise RecipeDataError(
            f"No id of {given.source}, such as {predicted[0][:60]!r}, is in the "
            f"{split} split, which starts with {ids[0]!r}. Give the release and "
            "the split (--split) that the predictions were made for."
        )
    wanted, count = examples[given.key], len(predicted)
    if count < len(wanted) and set(predicted) == set(sample_of(whole, count)[given.key]):
        raise RecipeDataError(
            f"{given.source} has only a sample of {count:,} of the {len(wanted):,} {given.key}s. "
            f"Predict the rest, or score these with --limit {count}."
        )
    if set(predicted) == set(ids[:count]) and not set(predicted) >= set(wanted):
        raise RecipeDataError(
            f"{given.source} has only the split's first {count:,} {given.key}s, and --limit takes "
            "a sample from all over the split. Predict the whole split, or run `recipedata "
            "predict --limit` again."
        )
    rows = given.rows.filter(predicted.is_in(wanted.implode()) | ~predicted.is_in(ids.implode()))
    return matched(examples, rows, given.key, given.source)


def _by_value(systems: list[Scored], units: pl.Series, column: pl.Series) -> dict[str, Any]:
    groups = {value: rows_with(value, column) for value in values_in(column)}
    return {
        value: _summary([one.filter(rows) for one in systems], units.filter(rows))
        for value, rows in groups.items()
    }


def _summary(systems: list[Scored], units: pl.Series) -> dict[str, Any]:
    ours, *others = systems
    totals = ours.totals()
    summary: dict[str, Any] = {
        "examples": len(units),
        **totals,
        "intervals": {one.name: statistics.interval(one, units) for one in ours.scores},
    }
    for other in others:
        gaps = ours.scores - other.scores
        summary["against"] = {
            metric: _comparison(
                totals[metric], theirs, gaps.get_column(metric, default=None), units
            )
            for metric, theirs in other.totals().items()
        }
    return summary


def _comparison(
    ours: float | None, theirs: float | None, gaps: pl.Series | None, units: pl.Series
) -> dict[str, Any]:
    """`gaps` are the examples' differences, which a metric of the whole set does not have."""
    return {
        "other": theirs,
        "difference": None if ours is None or theirs is None else statistics.rounded(ours - theirs),
        "interval": None if gaps is None else statistics.interval(gaps, units),
        "p_value": None if gaps is None else statistics.p_value(gaps, units),
    }


def _answer_warnings(given: Predictions, counts: dict[str, int], release: Release) -> list[str]:
    warnings = [
        f"{counts[outcome]:,} of the {sum(counts.values()):,} answers of {given.source} {what}"
        for outcome, what in _CONSEQUENCES.items()
        if counts[outcome]
    ]
    if given.repairs:
        warnings.append(
            f"{given.source} was made with repairs (at most {given.repairs} of each answer), "
            "so its model was told what the edit score found. Compare it with others that were."
        )
    if given.releases and given.releases != {release.sha256()}:
        warnings.append(
            f"{given.source} was made for a different release than {release}, so an id may stand "
            "for another text. Give that release, or run `predict` again on this one."
        )
    return warnings


def _lexicon_warnings(release: Release, task: Task, diets: set[str], lexicon: Lexicon) -> list[str]:
    """A release may have been built with diets or overrides that this lexicon lacks."""
    warnings = []
    # The edit score knows the diets that are switched off too. The pairs' violations do not.
    known = lexicon if task is PAIRS else lexicon.with_every_diet
    if lacking := sorted(diets - {*known.diets, *SOFT_DIETS}):
        warnings.append(
            f"Violations of {', '.join(lacking)} are not counted, and those {task.name} have no "
            "edit score, as this lexicon has no such diet and the release does. "
            + _USE_THE_WORKSPACE
        )
    if diets and (banned := read_config(release, "banned")) is not None:
        differing = {
            name
            for diet, name, status in banned.iter_rows()
            if diet in lexicon.diets and lexicon.verdict(name, diet)[0] != status
        }
        if differing:
            warnings.append(
                f"This lexicon and the release differ on {len(differing):,} of its banned "
                f"ingredients, such as {min(differing)!r}. {_USE_THE_WORKSPACE}"
            )
    return warnings
