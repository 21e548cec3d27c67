"""Runs the baseline editors on the test pairs and the critiques, and scores them."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import polars as pl

from recipedata.editing.coarse import edit_coarse
from recipedata.editing.interface import Editor, copy, predict
from recipedata.editing.retrieval import retrieve
from recipedata.editing.rule import RuleEditor
from recipedata.editing.substitutions.rules import Rulebook, written_rules
from recipedata.evaluation import score_critiques, score_pairs
from recipedata.ingredients.lexicon import Lexicon
from recipedata.running import collector_paused

Scores = dict[str, dict[str, float | None]]

# The stage reruns whenever the pairs change, so its time must not grow with the corpus.
#: Retrieval searches this many shards of 25,000 recipes, evenly spaced.
MAX_SHARDS = 4
#: For each action, this many critiques are scored, evenly spread over the ingredients.
MAX_CRITIQUES = 200


def free_to_train_on(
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
    pool = [free_to_train_on(labels[at], recipes[at], held_out) for at in chosen]
    return partial(retrieve, pool=pool, steps=pl.concat(recipes[at] for at in chosen))


def pair_editors(mined: pl.DataFrame, retrieval: Editor, lexicon: Lexicon) -> dict[str, Editor]:
    return {
        "copy": copy,
        "rule": RuleEditor(Rulebook(written_rules(), lexicon), lexicon),
        "mined": RuleEditor(Rulebook(mined, lexicon), lexicon),
        "retrieval": retrieval,
    }


@collector_paused()
def score_on_pairs(editors: dict[str, Editor], pairs: pl.DataFrame, lexicon: Lexicon) -> Scores:
    if pairs.is_empty():
        return {}
    return {name: score_pairs(pairs, predict(one, pairs), lexicon) for name, one in editors.items()}


@collector_paused()
def score_on_critiques(critiques: pl.DataFrame, coarse: pl.DataFrame, lexicon: Lexicon) -> Scores:
    rule: Editor = RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
    if critiques["vocabulary"].eq("coarse").any():
        rule = partial(edit_coarse, vocabulary=coarse, lexicon=lexicon)
    scores = {}
    for (action,), every in critiques.sort("action").group_by("action", maintain_order=True):
        count = min(len(every), MAX_CRITIQUES)
        spread = [len(every) * at // count for at in range(count)]
        some = every.sort("ingredient", "critique_id")[spread]
        share = f", {len(some):,} of {len(every):,}" if len(some) < len(every) else ""
        for name, editor in (("copy", copy), ("rule", rule)):
            edits = predict(editor, some)
            scores[f"{name} ({action}{share})"] = score_critiques(some, edits, lexicon, coarse)
    return scores
