"""How often clustering agrees with labelled pairs of frames, beside top-down clustering alone.

    python benchmarks/howto_clusters.py WORKSPACE CORPUS [--sheet SETS.csv]

CORPUS is as for `howto_train.py`, whose pairs are left out here. Each set of pairs was drawn once
from the clusters, and labelled from one sheet of all the sets. `--sheet` draws new ones,
prints their sheet and saves the sets in its file.
"""

import random
import time
from pathlib import Path

import polars as pl
import typer
from howto_pairs import Pair, pairs_within, print_sheet, read_labels
from scipy.stats import binomtest

from recipedata.cli.pipelines import HOWTO
from recipedata.howto.clustering.bottom_up import with_groups
from recipedata.howto.clustering.profiles import profiles_of
from recipedata.howto.clustering.space import Space
from recipedata.howto.clustering.top_down import split_groups
from recipedata.howto.inputs import language_of
from recipedata.howto.settings import Clusters

PAIRS = 100
# The two figures that tell most get twice as many pairs.
MORE = {"all together": 200, "all split": 200}
SUBSET = "Home and Garden"


def on_subset(profiles: pl.DataFrame, space: Space, settings: Clusters) -> dict[str, pl.DataFrame]:
    """Top-down alone is the same code, given all the frames as one group to compare in full."""
    subset, members = profiles.filter(pl.col("category").list.first() == SUBSET), {}
    started = time.process_time()
    grouped = with_groups(subset, space, settings.min_name_similarity).sort("group", "frame_id")
    members["hybrid"] = split_groups(grouped, space, settings.min_similarity)
    between = time.process_time()
    whole = subset.with_columns(group=pl.lit(""))
    members["top_down"] = split_groups(whole, space, settings.min_similarity, len(whole))
    seconds = f"{between - started:.1f} s, top-down alone {time.process_time() - between:.1f} s"
    print(f"{len(subset):,} frames of {SUBSET}: both phases {seconds} of CPU")
    for name, rows in members.items():
        joined = len(rows.filter(pl.len().over("task_id") > 1))
        print(f"{name}: {rows['task_id'].n_unique():,} tasks, {joined:,} frames not alone")
    return members


def draw(members: dict[str, pl.DataFrame], used: set[Pair]) -> dict[str, list[Pair]]:
    """The paper's 100 pairs in one cluster and 100 in two, and the hard ones: split top-down."""
    sets = {}
    for seed, (name, rows) in enumerate(members.items(), 200):
        task, ids, chance = tasks_of(rows), sorted(rows["frame_id"]), random.Random(seed)
        any_two = [tuple(sorted(chance.sample(ids, 2))) for _ in range(10 * PAIRS)]
        drawn = {"together": pairs_within(rows, "task_id", 10 * PAIRS, seed), "apart": any_two}
        if name == "all":
            drawn["split"] = pairs_within(rows, "group", 10 * PAIRS, seed)
        for kind, pairs in drawn.items():
            fit = (p for p in pairs if (task[p[0]] == task[p[1]]) == (kind == "together"))
            use = f"{name} {kind}"
            sets[use] = [p for p in dict.fromkeys(fit) if p not in used][: MORE.get(use, PAIRS)]
    return sets


def tasks_of(members: pl.DataFrame) -> dict[str, str]:
    return dict(members.select("frame_id", "task_id").iter_rows())


def show(name: str, labels: pl.DataFrame, task: dict[str, str]) -> None:
    known = [(a, b, same) for a, b, _, same in labels.iter_rows() if a in task and b in task]
    right = sum((task[a] == task[b]) == same for a, b, same in known)
    low, high = binomtest(right, len(known)).proportion_ci(method="wilson")
    print(
        f"{name}: {right} of {len(known)} right, {right / len(known):.1%} ({low:.1%} to {high:.1%})"
    )


def main(root: Path, corpus: str, sheet: Path | None = None) -> None:
    workspace, labels = HOWTO.at(root), read_labels()
    profiles = profiles_of(workspace.scan(corpus, "frames"), workspace.scan(corpus, "sentences"))
    space = Space(workspace.scan(corpus, "vectors").collect(), language_of(workspace).wordnet)
    members = {"all": workspace.scan(corpus, "memberships").collect()}
    members |= on_subset(profiles, space, workspace.settings.clusters)

    if sheet:
        sets = draw(members, set(labels.filter(use="train")["a", "b"].rows()))
        rows = [(*pair, use) for use, pairs in sets.items() for pair in pairs]
        pl.DataFrame(rows, ["a", "b", "use"], orient="row").write_csv(sheet)
        print_sheet({(a, b) for a, b, _ in rows}, workspace, corpus)
        return
    for name, rows in members.items():
        uses = [use for use in labels["use"].unique().sort() if use.startswith(name)]
        for use in uses:
            show(use, labels.filter(use=use), tasks_of(rows))
        is_drawn = pl.col("use").is_in([f"{name} together", f"{name} apart"])
        as_the_paper = is_drawn & (pl.int_range(pl.len()).over("use") < PAIRS)
        show(f"{name}, the paper's measure", labels.filter(as_the_paper), tasks_of(rows))


if __name__ == "__main__":
    typer.run(main)
