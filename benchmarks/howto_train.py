"""Fit the logistic regression that combines the measures of two frames' similarity.

    python benchmarks/howto_train.py WORKSPACE CORPUS [--sheet]

CORPUS is a build of wikiHow's tasks.json.gz and lists.csv.gz, which the labels' frame ids are from.
It writes recipedata/howto/clustering/weights.toml. `--sheet` prints new pairs to label instead.
"""

from importlib.resources import files
from pathlib import Path

import numpy as np
import polars as pl
import typer
from howto_pairs import Pair, pairs_within, print_sheet, read_labels
from scipy.optimize import minimize
from scipy.special import expit

from recipedata.cli.pipelines import HOWTO
from recipedata.howto.clustering.profiles import profiles_of
from recipedata.howto.clustering.similarity import Similarity
from recipedata.howto.clustering.space import Space
from recipedata.howto.inputs import language_of
from recipedata.howto.tables import TRAITS

PENALTY = 0.05
POOLING = 2
FOLDS = 10
# The share of the same-task pairs that pruning may lose.
PRUNED = 0.01


def fit(measures: np.ndarray, same: np.ndarray) -> np.ndarray:
    """The bias and the weights. No weight is negative: to share more never makes frames differ.

    Few pairs share any one attribute, so the attributes' weights are drawn toward their mean.
    """

    def loss(fitted: np.ndarray) -> float:
        scores = fitted[0] + measures @ fitted[1:]
        spread = fitted[-len(TRAITS) :].var() * len(TRAITS)
        penalty = PENALTY * (fitted[1:] ** 2).sum() + POOLING * spread
        return (np.logaddexp(0, scores) - same * scores).sum() + penalty

    bounds = [(None, None), *[(0, None)] * measures.shape[1]]
    return np.round(minimize(loss, np.zeros(len(bounds)), bounds=bounds).x, 2)


def draw(members: pl.DataFrame, seed: int) -> set[Pair]:
    """The pairs that clustering has to decide, within a group, and those that it joined."""
    return {
        *pairs_within(members, "group", 750, seed),
        *pairs_within(members, "task_id", 250, seed),
    }


def main(root: Path, corpus: str, sheet: bool = False) -> None:
    workspace = HOWTO.at(root)
    if sheet:
        known = set(read_labels()["a", "b"].rows())
        drawn = draw(workspace.scan(corpus, "memberships").collect(), len(known))
        print_sheet(drawn - known, workspace, corpus)
        return

    profiles = profiles_of(workspace.scan(corpus, "frames"), workspace.scan(corpus, "sentences"))
    space = Space(workspace.scan(corpus, "vectors").collect(), language_of(workspace).wordnet)
    labels = read_labels().filter(use="train")
    profiles = profiles.filter(pl.col("frame_id").is_in(pl.concat(labels["a", "b"]).implode()))
    row = {frame: np.array([n]) for n, frame in enumerate(profiles["frame_id"])}
    labels = labels.filter(pl.col("a").is_in(row), pl.col("b").is_in(row))
    similarity, pairs = Similarity(profiles, space), labels["a", "b"].rows()
    cheap, costly = (
        pl.DataFrame({k: v.item() for k, v in measure(row[a], row[b]).items()} for a, b in pairs)
        for measure in (similarity.cheap_measures, similarity.costly_measures)
    )
    measures, same = cheap.hstack(costly), labels["same"].to_numpy().astype(float)
    values, right = measures.to_numpy(), 0
    for fold in range(FOLDS):
        held = np.arange(len(same)) % FOLDS == fold
        fitted = fit(values[~held], same[~held])
        right += ((expit(fitted[0] + values[held] @ fitted[1:]) >= 0.5) == same[held]).sum()
    print(f"{len(same)} pairs, {same.mean():.1%} of them one task")
    print(f"Accuracy over {FOLDS} folds: {right / len(same):.1%}")

    bias, *weights = fit(values, same)
    least = np.quantile((cheap.to_numpy() @ weights[: cheap.width])[same == 1], PRUNED)
    lines = [
        "# Written by benchmarks/howto_train.py, from model-labelled pairs of wikiHow's frames.",
        f"bias = {bias}\nleast_cheap_score = {least:.2f}\n\n[weights]",
        *(f"{name} = {weight}" for name, weight in zip(measures.columns, weights, strict=True)),
    ]
    print(text := "\n".join(lines))
    Path(str(files("recipedata.howto.clustering")), "weights.toml").write_text(f"{text}\n")


if __name__ == "__main__":
    typer.run(main)
