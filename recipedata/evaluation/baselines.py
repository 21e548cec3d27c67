"""Runs the baseline editors on the test pairs and the critiques, and scores them."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import polars as pl

from recipedata.editing.coarse_rule import edit_coarse
from recipedata.editing.interface import Editor, copy, predict
from recipedata.editing.retrieval import retrieve
from recipedata.editing.rule import RuleEditor
from recipedata.editing.substitutions.rules import Rulebook, written_rules
from recipedata.evaluation.metrics import Totals, score_critiques, score_pairs
from recipedata.ingredients.lexicon import Lexicon
from recipedata.running import collector_paused

Scores = dict[str, Totals]

# The stage reruns whenever the pairs change, so its time must not grow with the corpus.
#: Retrieval searches this many shards of 25,000 recipes, evenly spaced.
MAX_SHARDS = 4
#: For each action, this many critiques are scored, evenly spread over the ingredients.
MAX_CRITIQUES = 200


def _train_recipes(
    labels: pl.LazyFrame, recipes: pl.LazyFrame, held_out: pl.Series
) -> pl.LazyFrame:
    """Each recipe outside the `held_out` families, once for each diet that it meets."""
    free = recipes.filter(~pl.col("family").is_in(held_out.implode())).select("id", "title")
    return labels.select("diet", "id", "ingredients").join(free, on="id", maintain_order="left")


def retriever(
    labels: Sequence[pl.LazyFrame], recipes: Sequence[pl.LazyFrame], held_out: pl.Series
) -> Editor:
    """Retrieval from the shards of a build."""
    chosen = range(0, len(recipes), ceil(len(recipes) / MAX_SHARDS))
    pool = [_train_recipes(labels[at], recipes[at], held_out) for at in chosen]
    return partial(retrieve, pool=pool, steps=pl.concat(recipes[at] for at in chosen))


def _untrained_editors(lexicon: Lexicon, coarse: pl.DataFrame | None = None) -> dict[str, Editor]:
    """The baselines for both tasks. `coarse` is given for critiques in that vocabulary."""
    rule: Editor = RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
    if coarse is not None:
        rule = partial(edit_coarse, vocabulary=coarse, lexicon=lexicon)
    return {"copy": copy, "rule": rule}


def pair_editors(mined: pl.DataFrame, retrieval: Editor, lexicon: Lexicon) -> dict[str, Editor]:
    """All the baselines. Those that learn from the train split are scored on pairs only."""
    return _untrained_editors(lexicon) | {
        "mined": RuleEditor(Rulebook(mined, lexicon), lexicon),
        "retrieval": retrieval,
    }


@collector_paused()
def score_on_pairs(editors: dict[str, Editor], pairs: pl.DataFrame, lexicon: Lexicon) -> Scores:
    if pairs.is_empty():
        return {}
    return {n: score_pairs(pairs, predict(e, pairs), lexicon).totals() for n, e in editors.items()}


@collector_paused()
def score_on_critiques(critiques: pl.DataFrame, coarse: pl.DataFrame, lexicon: Lexicon) -> Scores:
    is_coarse = critiques["vocabulary"].eq("coarse").any()
    editors = _untrained_editors(lexicon, coarse if is_coarse else None)
    scores = {}
    for (action,), every in critiques.sort("action").group_by("action", maintain_order=True):
        count = min(len(every), MAX_CRITIQUES)
        spread = [len(every) * at // count for at in range(count)]
        some = every.sort("ingredient", "critique_id")[spread]
        share = f", {len(some):,} of {len(every):,}" if len(some) < len(every) else ""
        for name, editor in editors.items():
            scored = score_critiques(some, predict(editor, some), lexicon, coarse)
            scores[f"{name} ({action}{share})"] = scored.totals()
    return scores
