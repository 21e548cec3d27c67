"""Measures how often the edit score and IoU pick the edit that a labeller picks.

    python benchmarks/edit_choices.py sheet release/web choices.csv sheets/
    python benchmarks/edit_choices.py agree release/web choices.csv --labels labels.csv

`sheet` draws choices between two editors' answers to one request. The sheets name no editor, and
choices.csv, which does, has no recipe text: keep it from the labeller. labels.csv has the columns
`id` and `label`, which is A or B. `agree` enters them in choices.csv, and later needs only that.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

import polars as pl
import typer
from junk import SPOILERS, deleter, spoiled

from recipedata.dataset.lexicon import current_lexicon
from recipedata.editors.answer import Editor
from recipedata.editors.baselines import BASELINES, Corpus
from recipedata.editors.predicting import predict
from recipedata.files.atomic import replace_file
from recipedata.files.terminal import table
from recipedata.recipe.lines import read_names_or_lines
from recipedata.release import Release
from recipedata.scoring.examples import read_examples
from recipedata.scoring.lists import distinct
from recipedata.scoring.metrics import score_pairs

REAL = ("rule", "mined", "consensus", "retrieval", "target")
JUNK = ("copy", *SPOILERS)
#: The chance of each editor, for each side of a choice.
CHANCES = {
    **dict.fromkeys(REAL, 0.75 / len(REAL)),
    "deleting only": 0.1,
    **dict.fromkeys(JUNK, 0.15 / len(JUNK)),
}
PER_SHEET = 100
INSTRUCTIONS = """\
Each choice has a recipe, a diet and two edits. Pick the edit that a cook who asked for "this
recipe, made to fit this diet" would rather get, even if both are good or both are bad. Answer with
lines of `id,label`, where the label is A or B.
An edit's list has names without amounts, and is shown as its changes to the recipe's list. In its
steps, [3] stands for the recipe's step 3, word for word.
"""

app = typer.Typer()
#: An editor's ingredients and steps, by the id of the pair.
Answers = dict[str, tuple[list[str], list[str]]]


def answers_of(release: Path, pairs: pl.DataFrame) -> dict[str, Answers]:
    def shards(config: str) -> list[pl.LazyFrame]:
        return Release(release).parts(config, ["train"])

    corpus = Corpus(current_lexicon(), shards)
    editors: dict[str, Editor] = {name: one.make(corpus) for name, one in BASELINES.items()}
    editors["deleting only"] = deleter(corpus.lexicon)
    editors |= {name: spoiled(editors["rule"], spoil) for name, spoil in SPOILERS.items()}
    # The labeller is shown foods' names, so the editors are given those and not the lines.
    by_name = pairs.drop("base_lines", strict=False)
    tables = {name: predict(editor, by_name) for name, editor in editors.items()}
    tables["target"] = pairs.select("pair_id", "target_ingredients", "target_steps")
    names = distinct(pairs["base_ingredients"], pairs["target_ingredients"])
    lines = read_names_or_lines(
        distinct(*(t[:, 1] for t in tables.values())), corpus.lexicon, names
    )
    return {
        name: {
            id_: ([food for text in texts for food in lines[text].foods], steps)
            for id_, texts, steps in rows.iter_rows()
        }
        for name, rows in tables.items()
    }


def digest(*answers: tuple[list[str], list[str]]) -> str:
    """Tells whether an editor still gives the answer that was labelled."""
    text = json.dumps([(sorted(set(foods)), steps) for foods, steps in answers])
    return sha256(text.encode()).hexdigest()[:8]


def shown(pair: Mapping[str, Any], *answers: tuple[list[str], list[str]]) -> Iterator[str]:
    base, steps = pair["base_ingredients"], pair["base_steps"]
    yield f"List: {'; '.join(pair.get('base_lines') or base)}"
    yield "Steps: " + " ".join(f"[{number}] {step}" for number, step in enumerate(steps, 1))
    for label, (foods, edited) in zip("AB", answers, strict=True):
        gone, new = [f for f in base if f not in foods], [f for f in foods if f not in base]
        yield f"{label} removes: {', '.join(gone) or '-'}. Adds: {', '.join(new) or '-'}."
        texts = (f"[{steps.index(step) + 1}]" if step in steps else step for step in edited)
        yield f"{label} steps: {' / '.join(texts) or '(none)'}"


@app.command()
def sheet(
    release: Path, choices: Path, to: Path, count: int = 200, split: str = "test", seed: int = 0
) -> None:
    """Draws one choice from each of `count` requests."""
    if choices.exists():
        raise typer.BadParameter(f"{choices} exists, and may hold labels. Give a new file.")
    pairs, chance = read_examples(Release(release), "pairs", split), Random(seed)
    shuffled = pairs[chance.sample(range(len(pairs)), len(pairs))]
    requests = shuffled.unique(["base_id", "diet"], keep="first", maintain_order=True)
    if not 0 < count <= len(requests):
        raise typer.BadParameter(f"The count must be from 1 to {len(requests)}.")
    drawn = requests[chance.sample(range(len(requests)), count)]
    answers, rows, texts = answers_of(release, drawn), [], []
    for number, pair in enumerate(drawn.iter_rows(named=True), 1):
        own = {name: given[pair["pair_id"]] for name, given in answers.items()}
        a = b = "rule"
        while digest(own[a]) == digest(own[b]):
            a, b = chance.choices(list(CHANCES), list(CHANCES.values()), k=2)
        rows.append((number, split, pair["pair_id"], a, b, digest(own[a], own[b]), None))
        lines = [f"## {number}. {pair['base_title']}: make it {pair['diet']}"]
        texts.append("\n".join(" ".join(t.split()) for t in [*lines, *shown(pair, own[a], own[b])]))
    for start in range(0, count, PER_SHEET):
        text = "\n\n".join([INSTRUCTIONS, *texts[start : start + PER_SHEET]])
        replace_file(to / f"sheet-{start // PER_SHEET + 1}.txt", text + "\n")
    columns = ["id", "split", "pair_id", "a", "b", "digest", "label"]
    replace_file(choices, pl.DataFrame(rows, columns, orient="row").write_csv())


def labelled(rows: pl.DataFrame, labels: Path) -> pl.DataFrame:
    given = pl.read_csv(labels, infer_schema=False).select(pl.all().str.strip_chars())
    if given.columns != ["id", "label"] or sorted(given["id"]) != sorted(rows["id"]):
        raise typer.BadParameter(f"{labels} must have the header id,label and each id once.")
    return rows.drop("label").join(given, on="id", maintain_order="left")


@app.command()
def agree(release: Path, choices: Path, labels: Path | None = None) -> None:
    """Prints how often each score is higher for the labelled side. A tie counts as a half."""
    rows = pl.read_csv(choices, infer_schema=False)
    rows = labelled(rows, labels) if labels else rows
    if not set(rows["label"]) <= {"A", "B"}:
        raise typer.BadParameter("Each choice needs the label A or B. Give them with --labels.")
    if labels:
        replace_file(choices, rows.write_csv())
    # A later build may have a labelled pair in the other split.
    split = pl.concat(
        read_examples(Release(release), "pairs", name) for name in ("validation", "test")
    )
    total = len(rows)
    pairs = rows.select("pair_id").join(split, on="pair_id", maintain_order="left")
    answers = answers_of(release, pairs)
    present = set(pairs["pair_id"])
    is_unchanged = [
        id_ in present and digest(answers[a][id_], answers[b][id_]) == labelled_digest
        for id_, a, b, labelled_digest in rows.select("pair_id", "a", "b", "digest").iter_rows()
    ]
    rows = rows.filter(is_unchanged)
    print(f"{total - len(rows)} of {total} are left out, as their pair or an answer has changed.")
    if rows.is_empty():
        raise typer.Exit(1)
    pairs = pairs.filter(pl.col("pair_id").is_in(rows["pair_id"].implode()))

    def scores(side: str) -> pl.DataFrame:
        given = [(id_, *answers[name][id_]) for id_, name in rows.select("pair_id", side).rows()]
        predictions = pl.DataFrame(given, ["pair_id", "ingredients", "steps"], orient="row")
        scored = score_pairs(pairs, predictions, current_lexicon(), split=split)
        return scored.scores.select("edit_score", "iou", "best_iou")

    toward_label = rows["label"].replace_strict({"A": 1, "B": -1})
    credit = (scores("a") - scores("b")).select((pl.all().round(9).sign() * toward_label + 1) / 2)
    is_real = rows["a"].is_in(REAL) & rows["b"].is_in(REAL)
    groups = {"all": credit, "two real editors": credit.filter(is_real)}
    report = [
        [f"{name} ({len(some)})", *(f"{c.mean():.1%} ({(c == 0.5).sum()} ties)" for c in some)]  # type: ignore[str-bytes-safe]
        for name, some in groups.items()
        if len(some)
    ]
    print(table(report, ("Choices", *credit.columns), "<>>>", "plain"))


if __name__ == "__main__":
    app()
