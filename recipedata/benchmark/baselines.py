"""Runs the baseline editors on the test pairs and the critiques, and scores them."""

from collections.abc import Iterable
from functools import partial

import polars as pl

from recipedata.benchmark.editors.coarse import edit_coarse
from recipedata.benchmark.editors.interface import Editor, copy, predict
from recipedata.benchmark.editors.retrieval import retrieve
from recipedata.benchmark.editors.rule import RuleEditor
from recipedata.benchmark.scoring import score_critiques, score_pairs
from recipedata.benchmark.substitutions.rules import Rulebook, written_rules
from recipedata.ingredients import Lexicon

Scores = dict[str, dict[str, float | None]]


def free_to_train_on(
    labels: pl.LazyFrame, recipes: pl.LazyFrame, held_out: pl.Series
) -> pl.LazyFrame:
    """Each recipe outside the `held_out` families, once for each diet that it meets."""
    free = recipes.filter(~pl.col("family").is_in(held_out.implode())).select("id", "title")
    return labels.select("diet", "id", "ingredients").join(free, on="id", maintain_order="left")


def pair_editors(
    mined: pl.DataFrame, pool: Iterable[pl.LazyFrame], steps: pl.LazyFrame, lexicon: Lexicon
) -> dict[str, Editor]:
    return {
        "copy": copy,
        "rule": RuleEditor(Rulebook(written_rules(), lexicon), lexicon),
        "mined": RuleEditor(Rulebook(mined, lexicon), lexicon),
        "retrieval": partial(retrieve, pool=list(pool), steps=steps),
    }


def score_on_pairs(editors: dict[str, Editor], pairs: pl.DataFrame, lexicon: Lexicon) -> Scores:
    if pairs.is_empty():
        return {}
    return {name: score_pairs(pairs, predict(one, pairs), lexicon) for name, one in editors.items()}


def score_on_critiques(critiques: pl.DataFrame, coarse: pl.DataFrame, lexicon: Lexicon) -> Scores:
    rule: Editor = RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
    if critiques["vocabulary"].eq("coarse").any():
        rule = partial(edit_coarse, vocabulary=coarse, lexicon=lexicon)
    return {
        f"{name} ({action})": score_critiques(some, predict(editor, some), lexicon, coarse)
        for (action,), some in critiques.sort("action").group_by("action", maintain_order=True)
        for name, editor in (("copy", copy), ("rule", rule))
    }
