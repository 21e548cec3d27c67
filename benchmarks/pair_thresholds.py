"""Show what each overlap threshold keeps of a built corpus's pairs by name, and of labelled ones.

    python benchmarks/pair_thresholds.py WORKSPACE CORPUS LABELS

LABELS is a CSV with `base_id`, `target_id`, `diet_kind` (hard or soft) and `label`, which is
`same_dish` for a good pair. Rows labelled `unclear` are left out. Caps and splits are not applied.
"""

from pathlib import Path

import polars as pl
import typer

from recipedata.cli.pipelines import RECIPES

THRESHOLDS = (0, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)


def main(root: Path, corpus: str, labels_file: Path) -> None:
    candidates = RECIPES.at(root).scan(corpus, "candidates")
    sound = candidates.filter(pl.col("reason").is_null(), route="name").collect()
    best = sound.group_by("base_id", "target_id").agg(pl.col("overlap").max())
    labels = pl.read_csv(labels_file, infer_schema=False).filter(pl.col("label") != "unclear")
    labelled = labels.select(
        "base_id", "target_id", "diet_kind", good=pl.col("label") == "same_dish"
    )
    labelled = labelled.join(best, on=["base_id", "target_id"], how="left")

    print("min_overlap  candidates  labelled kept  same dish  good hard-diet pairs kept")
    for threshold in THRESHOLDS:
        kept = pl.col("overlap").ge(threshold).fill_null(False)
        count, precision, recall = labelled.select(
            count=kept.sum(),
            precision=pl.col("good").filter(kept).mean(),
            recall=kept.filter("good", pl.col("diet_kind") == "hard").mean(),
        ).row(0)
        total = len(sound.filter(kept))
        print(f"{threshold:>11}{total:>12,}{count:>15}{precision or 0:>11.1%}{recall:>27.1%}")


if __name__ == "__main__":
    typer.run(main)
