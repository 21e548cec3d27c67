"""Plant reworded reposts among a built corpus's recipes, and count how many are found.

    python benchmarks/planted_reposts.py WORKSPACE CORPUS

A repost keeps its recipe's ingredients. Each word of its steps is dropped, or replaced by a word
from elsewhere in the corpus, with the chance that the first column gives.
"""

import random
from pathlib import Path

import polars as pl
import typer

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.duplicates.copies import COMPARED
from recipedata.dataset.duplicates.groups import find_copies, group
from recipedata.dataset.duplicates.minhash import signatures

PLANTED = 1000
CHANCES = (0.05, 0.1, 0.2, 0.3)


def reworded(step: str, chance: float, words: list[str], rng: random.Random) -> str:
    changed = (
        rng.choice(["", rng.choice(words)]) if rng.random() < chance else word
        for word in step.split()
    )
    return " ".join(changed)


def main(root: Path, corpus: str) -> None:
    workspace, rng = RECIPES.at(root), random.Random(0)
    records, contents = (workspace.scan(corpus, table) for table in ("records", "contents"))
    recipes = records.join(contents, on="id", maintain_order="left")
    recipes = recipes.select("id", "partition", *COMPARED).collect()
    words = " ".join(recipes["steps"].head(5000).explode()).split()

    chosen = rng.sample(range(len(recipes)), min(len(recipes), PLANTED * len(CHANCES)))
    planted = recipes[chosen].with_columns(
        original="id",
        id="planted " + pl.col("id"),
        chance=pl.Series([CHANCES[n % len(CHANCES)] for n in range(len(chosen))]),
    )
    steps = [
        [reworded(s, c, words, rng) for s in steps]
        for steps, c in planted["steps", "chance"].rows()
    ]
    planted = planted.with_columns(steps=pl.Series(steps))

    both = pl.concat([recipes, planted.select(recipes.columns)])
    signed = pl.concat(map(signatures, both.iter_slices(25_000)))
    copies = find_copies(both.lazy(), signed, workspace.settings.duplicates)
    cluster = dict(group(both.select("id", "partition"), copies, 0)["id", "cluster"].rows())
    found = pl.col("id").replace_strict(cluster) == pl.col("original").replace_strict(cluster)

    print("words changed  reposts  found")
    shares = planted.group_by("chance").agg(pl.len(), found.mean()).sort("chance")
    for chance, count, share in shares.rows():
        print(f"{chance:>13.0%}{count:>9,}{share:>7.1%}")


if __name__ == "__main__":
    typer.run(main)
