"""Declares each metric once. docs/evaluation.md defines them."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeVar

import polars as pl

from recipedata.evaluation.critiques import CritiqueEdit, critique_edits
from recipedata.evaluation.matching import matched
from recipedata.evaluation.pairs import PairEdit, pair_edits
from recipedata.evaluation.similarity import distinct_bigrams, rouge_l, tokens
from recipedata.evaluation.statistics import means, rounded
from recipedata.evaluation.trees import nted, workflow
from recipedata.ingredients.lexicon import Lexicon, Verdict

Totals = dict[str, float | None]
_Edit = TypeVar("_Edit")


class Metric(NamedTuple):
    """A score from 0 to 1, with a function for each task that it applies to."""

    label: str
    #: Each scores one example, or gives None to leave it out. The metric is their mean.
    of_pair: Callable[[PairEdit], float | None] | None = None
    of_critique: Callable[[CritiqueEdit], float | None] | None = None
    #: Scores the predicted steps of all pairs at once. Such a metric has no interval.
    of_all_steps: Callable[[list[list[str]]], float | None] | None = None
    lower_is_better: bool = False


#: By their keys in the results, in the order in which tables show them.
METRICS: dict[str, Metric] = {
    "success": Metric("Success", of_critique=lambda e: e.done_in_list and e.done_in_steps),
    "list_success": Metric("Success, list only", of_critique=lambda e: e.done_in_list),
    "iou": Metric("IoU", lambda e: e.with_target.iou, lambda e: e.with_base.iou),
    "f1": Metric("F1", lambda e: e.with_target.f1, lambda e: e.with_base.f1),
    "insertion_precision": Metric("Insertion precision", lambda e: e.insertions.precision),
    "insertion_f1": Metric("Insertion F1", lambda e: e.insertions.f1),
    "deletion_precision": Metric("Deletion precision", lambda e: e.deletions.precision),
    "deletion_f1": Metric("Deletion F1", lambda e: e.deletions.f1),
    "coherence_precision": Metric(
        "Coherence precision", of_critique=lambda e: e.coherence.precision
    ),
    "coherence_recall": Metric("Coherence recall", of_critique=lambda e: e.coherence.recall),
    "coherence_f1": Metric("Coherence F1", of_critique=lambda e: e.coherence.f1),
    "rouge_l": Metric("ROUGE-L", lambda e: rouge_l(tokens(e.edited.steps), tokens(e.target.steps))),
    "nted": Metric(
        "NTED",
        lambda e: nted(workflow(e.edited, e.lexicon), workflow(e.target, e.lexicon)),
        lower_is_better=True,
    ),
    "distinct_2": Metric(
        "Distinct bigrams", of_all_steps=lambda steps: distinct_bigrams(map(tokens, steps))
    ),
    "list_violations": Metric(
        "Violations in lists", lambda e: e.list_has(Verdict.violates), lower_is_better=True
    ),
    "list_unknown": Metric(
        "Unknown foods in lists", lambda e: e.list_has(Verdict.unknown), lower_is_better=True
    ),
    "step_violations": Metric("Violations in steps", PairEdit.steps_violate, lower_is_better=True),
}


class Scored(NamedTuple):
    """An editor's predictions and their scores. Both have a row for each example."""

    predictions: pl.DataFrame
    scores: pl.DataFrame

    def filter(self, chosen: pl.Series) -> "Scored":
        return Scored(self.predictions.filter(chosen), self.scores.filter(chosen))

    def totals(self) -> Totals:
        """Each metric over all the examples."""
        return means(self.scores) | {
            name: rounded(metric.of_all_steps(self.predictions["steps"].to_list()))
            for name, metric in METRICS.items()
            if metric.of_all_steps and "pair_id" in self.predictions.columns
        }


def score_pairs(
    pairs: pl.DataFrame, predictions: pl.DataFrame, lexicon: Lexicon, known: Collection[str] = ()
) -> Scored:
    """A predicted item that is in `known` is taken as a canonical name, and is not parsed."""
    predictions = matched(pairs, predictions, "pair_id")
    edits = pair_edits(pairs, predictions, lexicon, known)
    return _scored(predictions, edits, {n: m.of_pair for n, m in METRICS.items() if m.of_pair})


def score_critiques(
    critiques: pl.DataFrame,
    predictions: pl.DataFrame,
    lexicon: Lexicon,
    coarse_vocabulary: pl.DataFrame | None,
    known: Collection[str] = (),
) -> Scored:
    predictions = matched(critiques, predictions, "critique_id")
    edits = critique_edits(critiques, predictions, lexicon, coarse_vocabulary, known)
    scorers = {name: m.of_critique for name, m in METRICS.items() if m.of_critique}
    return _scored(predictions, edits, scorers)


def _scored(
    predictions: pl.DataFrame,
    edits: Iterable[_Edit],
    scorers: dict[str, Callable[[_Edit], float | None]],
) -> Scored:
    rows = [[score(edit) for score in scorers.values()] for edit in edits]
    return Scored(predictions, pl.DataFrame(rows, dict.fromkeys(scorers, pl.Float64), orient="row"))
