"""Checks on a release that the edit score ranks junk below the `rule` baseline.

    python benchmarks/junk_editors.py release/web

Each kind of junk is made from the rule editor's answers, and again from the unedited bases. It
exits with 1 if any scores over three quarters of `rule`, or if deleting alone scores as much.
"""

from pathlib import Path

import polars as pl
import typer
from junk import MOST_OF_RULE, SPOILERS, deleter, spoiled

from recipedata.dataset.lexicon import current_lexicon
from recipedata.editors.answer import Editor
from recipedata.editors.baselines import copy
from recipedata.editors.predicting import predict
from recipedata.editors.rules.editor import RuleEditor
from recipedata.files.terminal import table
from recipedata.release import Release
from recipedata.scoring.examples import read_examples
from recipedata.scoring.metrics import score_pairs


def main(release: Path, split: str = "test") -> None:
    lexicon, pairs = current_lexicon(), read_examples(Release(release), "pairs", split)
    rule = RuleEditor(lexicon)

    def scores(answers: Editor | pl.DataFrame, of: pl.DataFrame = pairs) -> tuple[float, float]:
        predictions = answers if isinstance(answers, pl.DataFrame) else predict(answers, of)
        means = score_pairs(of, predictions, lexicon).scores.select("edit_score", "iou").mean()
        return means.item(0, 0), means.item(0, 1)

    columns = [part for part in ("ingredients", "lines", "steps") if f"base_{part}" in pairs]
    listed = "target_lines" if "lines" in columns else "target_ingredients"
    targets = pairs.select("pair_id", ingredients=listed, steps="target_steps")
    # With the base in each target's place, the targets are good edits that the score never saw.
    unseen = pairs.with_columns(pl.col(f"base_{part}").alias(f"target_{part}") for part in columns)
    results = {
        "the targets": scores(targets),
        "the targets, hidden from the score": (scores(targets, unseen)[0], scores(targets)[1]),
        "rule": scores(rule),
        "deleting only": scores(deleter(lexicon)),
    }
    junk = {"copy": scores(copy)} | {
        f"{name}, from {source}": scores(spoiled(editor, spoil))
        for source, editor in (("rule", rule), ("copy", copy))
        for name, spoil in SPOILERS.items()
    }
    of_rule = results["rule"][0]
    rows = [
        [name, f"{100 * score:.1f}", f"{score / of_rule:.2f}", f"{100 * iou:.1f}"]
        for name, (score, iou) in (results | junk).items()
    ]
    print(table(rows, (f"{len(pairs):,} pairs", "Edit score", "Of rule's", "IoU"), "<>>>", "plain"))
    worst = max(score for score, _ in junk.values())
    if worst > MOST_OF_RULE * of_rule or results["deleting only"][0] >= of_rule:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
