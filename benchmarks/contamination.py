"""Check reworded copies and unrelated recipes against a release, and measure the answers.

    python benchmarks/contamination.py RELEASE UNRELATED

UNRELATED is a corpus that the release was not built from. Half of the 10,000 recipes that are
checked come from it. The others are the release's own, with a new id and title, their lines
shuffled, and words of their steps dropped or replaced. A copy's match is false if it is outside its
original's family. UNRELATED may hold real reposts, so its matches are printed for you to read.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import polars as pl
import typer
from build_speed import measure, show
from planted_reposts import reworded

from recipedata.dataset.sources.files import locate
from recipedata.dataset.sources.reading import read_corpus
from recipedata.engine.settings import Corpus
from recipedata.release import Release

EACH = 5000
#: The chance that a word of the steps changes, and how many ingredient lines are lost.
KINDS = ((0.05, 0), (0.1, 0), (0.1, 1), (0.2, 0), (0.3, 0))
CHECK = "from recipedata.cli import main; import sys; sys.stdout = open('found.json', 'w'); main()"


def copies_of(recipes: pl.LazyFrame, rng: random.Random) -> list[dict[str, object]]:
    ids = recipes.select("id").collect()["id"].to_list()
    chosen = pl.col("id").is_in(rng.sample(ids, min(EACH, len(ids))))
    originals = recipes.filter(chosen).select("id", "lines", "steps").collect(engine="streaming")
    words = " ".join(originals["steps"].explode()).split()
    return [
        {
            "id": f"copy {n % len(KINDS)} {id_}",
            "title": "Our favourite",
            "ingredients": rng.sample(lines, max(len(lines) - lost, 1)),
            "steps": [reworded(step, chance, words, rng) for step in steps],
        }
        for n, (id_, lines, steps) in enumerate(originals.iter_rows())
        for chance, lost in [KINDS[n % len(KINDS)]]
    ]


def main(release: Path, unrelated: Path) -> None:
    ours = Release(release).scan("recipes")
    copies = copies_of(ours, random.Random(0))
    read = next(read_corpus(locate([unrelated]), Corpus(path=str(unrelated)))).records.head(EACH)
    others = read.select("title", "steps", id="other " + pl.col("id"), ingredients="lines")
    with tempfile.TemporaryDirectory() as scratch:
        theirs = Path(scratch, "theirs.jsonl")
        theirs.write_text("".join(json.dumps(one) + "\n" for one in [*copies, *others.to_dicts()]))
        command = [
            sys.executable,
            "-c",
            CHECK,
            "contamination",
            release.resolve(),
            theirs,
            "--json",
        ]
        cost = measure(command, Path(scratch))["total"]
        matches = json.loads(Path(scratch, "found.json").read_bytes())["matches"]

    family = dict(ours.select("id", "family").collect().iter_rows())
    show(f"{len(copies) + len(others):,} against {len(family):,}", cost)
    right, false = [], []
    for match in matches:
        original = match["id"].split(" ", 2)[-1] if match["id"].startswith("copy") else None
        (right if family.get(original) == family[match["recipe_id"]] else false).append(match)
    found = {match["id"] for match in right}
    print("words changed  lines lost  found")
    for kind, (chance, lost) in enumerate(KINDS):
        some = [copy["id"] in found for copy in copies[kind :: len(KINDS)]]
        print(f"{chance:>13.0%}{lost:>12}{sum(some) / len(some):>7.1%}")
    unplanted = [match for match in false if match["id"].startswith("other")]
    print(
        f"false matches of the copies: {len(false) - len(unplanted):,}, beside {len(right):,} right"
    )
    print(f"matches of the {len(others):,} other recipes: {len(unplanted):,}")
    for match in unplanted:
        print(f"  {match['similarity']:.2f} {match['title']!r} and {match['recipe_title']!r}")


if __name__ == "__main__":
    typer.run(main)
