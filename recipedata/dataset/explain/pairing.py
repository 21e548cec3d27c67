"""One recipe's pairs, or why it has none."""

from typing import Any

import polars as pl

from recipedata.dataset.explain.outline import SHOWN, first_few
from recipedata.dataset.inputs import published_pairs
from recipedata.dataset.pairs.containment import containments
from recipedata.dataset.report import REPORT
from recipedata.dataset.report.deciding import deciding_facts
from recipedata.dataset.report.sides import Sides, read_names
from recipedata.dataset.schemas.build import CANDIDATES, DROPPED_PAIRS, PAIR_KEY, RECORDS
from recipedata.dataset.schemas.released import PAIRS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report.build import Build
from recipedata.files.terminal import Note


def explain_pairs(build: Build[Settings], id_: str) -> list[Note | str]:
    involved = (pl.col("base_id") == id_) | (pl.col("target_id") == id_)
    key = list(PAIR_KEY)
    is_base = pl.col("base_id") == id_
    considered = (
        build.scan(CANDIDATES)
        .filter(involved)
        .join(build.scan(DROPPED_PAIRS).filter(involved), on=key, how="left")
        .join(build.scan(PAIRS).filter(involved).select(*key, "split"), on=key, how="left")
        .with_columns(
            reason=pl.coalesce("reason", "reason_right"),
            role=pl.when(is_base).then(pl.lit("Base")).otherwise(pl.lit("Target")),
            id=pl.when(is_base).then("target_id").otherwise("base_id"),
        )
        .join(build.scan(RECORDS).select("id", "title"), on="id")
        .sort("reason", -pl.col("closeness"), -pl.col("overlap"), *key)
        .collect()
    )
    if considered.is_empty():
        return [_never_considered(build, id_)]
    shown = considered.with_columns(total=pl.len().over("reason")).filter(
        pl.int_range(pl.len()).over("reason") < SHOWN
    )
    facts = deciding_facts(Sides(build, shown))
    shown = shown.with_columns(fact=pl.Series(facts))
    notes: list[Note | str] = []
    for (reason, total), rows in shown.group_by("reason", "total", maintain_order=True):
        outcome = f"turned away ({reason}). {REPORT.reasons[reason]}" if reason else "released"
        listed: list[Note | str] = [*map(_candidate, rows.to_dicts()), *first_few((), total)]
        notes.append(Note(f"{total:,} {outcome}", listed))
    return notes


def _candidate(row: dict[str, Any]) -> Note:
    line = (
        f"{row['role']} of {row['title']} ({row['id']}): {row['diet']}, "
        f"by {row['route']}, overlap {row['overlap']:.2f}"
        + ("" if row["closeness"] is None else f", closeness {row['closeness']:.2f}")
        + (f", in {row['split']}" if row["split"] else "")
    )
    return Note(line, [row["fact"]] if row["fact"] else [])


def _never_considered(build: Build[Settings], id_: str) -> str:
    if published_pairs(build.workspace, build.corpus):
        return "None: no usable published pair has it."
    titles = build.scan(RECORDS).select("id", "title").collect()
    settings = build.workspace.settings
    names = read_names(titles["title"], settings)["name"]
    own, others = names.filter(titles["id"] == id_), names.filter(titles["id"] != id_)
    namesakes = {*containments(own, others)["target"], *containments(others, own)["base"]}
    by_content = "content" in settings.candidates.open_routes
    unlike = " No recipe of its dish that could pair with it is alike enough." * by_content
    read_as = f"None. Its name is read as {own.item()!r}"
    if not (count := len(namesakes)):
        return (
            f"{read_as}, which neither contains another recipe's name nor is part of one.{unlike}"
        )
    return (
        f"{read_as}, which matches that of {count:,} recipes. Either there is no diet that the "
        "recipe with the longer name meets and the other needs an edit for, or the dish had "
        f"reached candidates.max_per_dish.{unlike}"
    )
