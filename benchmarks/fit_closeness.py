"""Fit the weights of a pair's closeness to labelled pairs, and say how well they do.

    python benchmarks/fit_closeness.py WORKSPACE CORPUS LABELS [--write]

LABELS is a CSV with `base_id`, `target_id`, `diet` and `useful_edit`, which is yes or no.
`pair_edits.csv` has model-labelled pairs of the web corpus. The figures come from five-fold
cross-validation, with all pairs of one base in one fold.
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

TABLES = ("records", "contents", "standings", "nutrition")
FOLDS, PENALTY = 5, 10.0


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
        known = pairs.select("base", overlap=both.overlap(), is_good=pl.col("useful_edit") == "yes")
        found.append(measures.hstack(known))
    return pl.concat(found)


def fit(measures: np.ndarray, is_good: np.ndarray) -> np.ndarray:
    """Ridge logistic regression on standardized measures, by Newton's method. The bias is last."""
    mean, spread = measures.mean(axis=0), measures.std(axis=0).clip(min=0.2)
    inputs = np.c_[(measures - mean) / spread, np.ones(len(measures))]
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        chances = expit(inputs @ weights)
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - is_good) + PENALTY * weights)
    return np.r_[weights[:-1] / spread, weights[-1] - weights[:-1] @ (mean / spread)]


def main(root: Path, corpus: str, labels_file: Path, write: bool = False) -> None:
    rows = measured(root, corpus, pl.read_csv(labels_file, infer_schema=False))
    names = rows.drop("base", "overlap", "is_good").columns
    measures, is_good = rows[names].to_numpy(), rows["is_good"].to_numpy()
    folds, chances = rows["base"].to_numpy() % FOLDS, np.zeros(len(rows))
    for held in (folds == fold for fold in range(FOLDS)):
        weights = fit(measures[~held], is_good[~held])
        chances[held] = expit(measures[held] @ weights[:-1] + weights[-1])

    for name, values in (("closeness", chances), ("overlap", rows["overlap"].to_numpy())):
        wins = mannwhitneyu(values[is_good], values[~is_good]).statistic
        print(f"AUC of {name}: {wins / is_good.sum() / (~is_good).sum():.3f}")
    print("closeness from  pairs  accepted")
    for least in (0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9):
        print(f"{least:>14}{(chances >= least).sum():>7}{is_good[chances >= least].mean():>10.1%}")
    if write:
        weights = zip([*names, "bias"], fit(measures, is_good), strict=True)
        Path(closeness.__file__).with_suffix(".toml").write_text(
            f"# Fitted by benchmarks/fit_closeness.py to {len(rows):,} labelled pairs.\n"
            + "".join(f"{name} = {weight:.3f}\n" for name, weight in weights)
        )


if __name__ == "__main__":
    typer.run(main)
