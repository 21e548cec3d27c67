"""Scores every baseline on a build's test pairs and on its critiques."""

import polars as pl

from recipedata.editors.answer import Editor, predictions
from recipedata.editors.baselines import BASELINES, Corpus
from recipedata.scoring.metrics import Totals, score_critiques, score_pairs
from recipedata.tables.running import collector_paused

Scores = dict[str, Totals]

#: For each action, this many critiques are scored, evenly spread over the ingredients.
MAX_CRITIQUES = 200


def _editors(task: str, corpus: Corpus) -> dict[str, Editor]:
    able = {name: one for name, one in BASELINES.items() if task in one.tasks}
    return {name: one.make(corpus) for name, one in able.items() if one.in_build}


@collector_paused()
def score_on_pairs(pairs: pl.DataFrame, corpus: Corpus) -> Scores:
    if pairs.is_empty():
        return {}
    return {
        name: score_pairs(pairs, predictions(editor, pairs), corpus.lexicon).totals()
        for name, editor in _editors("pairs", corpus).items()
    }


@collector_paused()
def score_on_critiques(critiques: pl.DataFrame, coarse: pl.DataFrame, corpus: Corpus) -> Scores:
    editors, scores = _editors("critiques", corpus), {}
    for (action,), every in critiques.sort("action").group_by("action", maintain_order=True):
        count = min(len(every), MAX_CRITIQUES)
        spread = [len(every) * at // count for at in range(count)]
        some = every.sort("ingredient", "critique_id")[spread]
        share = f", {len(some):,} of {len(every):,}" if len(some) < len(every) else ""
        for name, editor in editors.items():
            scored = score_critiques(some, predictions(editor, some), corpus.lexicon, coarse)
            scores[f"{name} ({action}{share})"] = scored.totals()
    return scores
