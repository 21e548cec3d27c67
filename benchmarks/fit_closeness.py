"""Fit the weights of a pair's closeness to labelled pairs, and say how well they do.

    python benchmarks/fit_closeness.py WORKSPACE CORPUS LABELS STRICT [--write]

LABELS is a CSV with `base_id`, `target_id`, `diet` and `useful_edit`, which is yes or no.
STRICT has a `label` instead, which is yes only if a cook would plainly accept the pair.
`pair_edits.csv` and `pair_edits_strict.csv` are model-labelled pairs of the web corpus. One set of
weights fits both, with a lower bias for STRICT that closeness leaves out. The figures come from
five-fold cross-validation, with all pairs of one dish in one fold.
"""

from pathlib import Path

import numpy as np
import polars as pl
import typer
from scipy.special import expit
from scipy.stats import mannwhitneyu

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs import closeness, sides
from recipedata.dataset.schemas.build import PAIR_KEY
from recipedata.food.nutrients import SOFT_DIETS

TABLES = ("records", "contents", "standings", "nutrition")
FOLDS, PENALTY = 5, 30.0
#: A strict label counts this many times, as those tell the closest pairs apart.
STRICT_WEIGHT = 3


def measured(root: Path, corpus: str, labels: pl.DataFrame) -> pl.DataFrame:
    workspace = RECIPES.at(root)
    rows = workspace.scan(corpus, "groups").select("id", "cluster")
    for table in TABLES:
        rows = rows.join(workspace.scan(corpus, table), on="id")
    recipes, profiles = sides.describe_recipes([rows], lexicon_of(workspace), workspace.settings)
    places = {
        side: pl.col(f"{side}_id").replace_strict(recipes["id"], recipes["row"])
        for side in ("base", "target")
    }
    found = []
    for (diet,), pairs in labels.with_columns(**places).group_by("diet", maintain_order=True):
        both = profiles.baskets.beside(profiles.baskets, pairs["base"], pairs["target"])
        judge = closeness.Judge(profiles, diet, recipes[f"claims:{diet}"])
        measures = pl.DataFrame(judge.measures(pairs, both)).cast(pl.Float64)
        dish = pl.lit(profiles.dishes[pairs["base"].to_numpy()])
        known = pairs.select("is_strict", "is_good", "diet", dish=dish, overlap=both.overlap())
        found.append(measures.hstack(known))
    return pl.concat(found)


def fit(measures: np.ndarray, is_good: np.ndarray) -> np.ndarray:
    """Ridge logistic regression on standardized measures, by Newton's method. The bias is last.

    The last measure says whether the label is strict.
    """
    counts = np.where(measures[:, -1], STRICT_WEIGHT, 1)
    measures, is_good = measures.repeat(counts, axis=0), is_good.repeat(counts)
    mean, spread = measures.mean(axis=0), measures.std(axis=0).clip(min=0.1)
    inputs = np.c_[(measures - mean) / spread, np.ones(len(measures))]
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        chances = expit(inputs @ weights)
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - is_good) + PENALTY * weights)
    return np.r_[weights[:-1] / spread, weights[-1] - weights[:-1] @ (mean / spread)]


def report(rows: pl.DataFrame) -> None:
    good, bad = rows.filter("is_good"), rows.remove("is_good")
    for name in ("closeness", "overlap"):
        wins = mannwhitneyu(good[name], bad[name]).statistic
        print(f"  AUC of {name}: {wins / len(good) / len(bad):.3f}")
    for least in (0, 0.78, 0.85, 0.9, 0.93):
        is_good = rows.filter(pl.col("closeness") >= least)["is_good"]
        print(f"  from {least:<5}{len(is_good):>6} pairs{is_good.mean() or 0:>7.1%} accepted")


def main(root: Path, corpus: str, labels: Path, strict: Path, write: bool = False) -> None:
    both = (
        pl.read_csv(path, infer_schema=False).select(
            *PAIR_KEY, is_strict=is_strict, is_good=pl.col(column) == "yes"
        )
        for path, column, is_strict in ((labels, "useful_edit", False), (strict, "label", True))
    )
    rows = measured(root, corpus, pl.concat(both))
    names = rows.drop("is_good", "diet", "dish", "overlap").columns
    measures, is_good = rows[names].to_numpy(), rows["is_good"].to_numpy()
    folds, chances = rows["dish"].to_numpy() % FOLDS, np.zeros(len(rows))
    for held in (folds == fold for fold in range(FOLDS)):
        weights = fit(measures[~held], is_good[~held])
        chances[held] = expit(measures[held, :-1] @ weights[:-2] + weights[-1])

    rows = rows.with_columns(closeness=chances, is_soft=pl.col("diet").is_in(list(SOFT_DIETS)))
    for (is_strict, is_soft), some in sorted(rows.group_by("is_strict", "is_soft")):
        print("Strict labels," if is_strict else "Labels,", "soft" if is_soft else "hard", "diets")
        report(some)
    if write:
        fitted = np.delete(fit(measures, is_good), -2)
        weights = zip([*names[:-1], "bias"], fitted, strict=True)
        Path(closeness.__file__).with_suffix(".toml").write_text(
            f"# Fitted by benchmarks/fit_closeness.py to {len(rows):,} labelled pairs.\n"
            + "".join(f"{name} = {weight:.3f}\n" for name, weight in weights)
        )


if __name__ == "__main__":
    typer.run(main)
