"""Whether a recipe, or a copy of one, is in two splits."""

from itertools import combinations
from typing import Any, Literal, NamedTuple

import polars as pl

from recipedata.dataset.schemas.build import GROUPS
from recipedata.dataset.schemas.released import CRITIQUES, PAIRS, RECIPES
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.outcome import Outcome
from recipedata.engine.report.build import Build
from recipedata.engine.report.topic import Finding
from recipedata.tables.declaration import PARTITIONS, Table

#: The columns that are true for a row that leaks, each with what its expectation shows.
_EXPECTED = {
    (PAIRS, "leaks"): "No pair has a recipe that is in another split too, or a copy of one.",
    (CRITIQUES, "leaks"): "No critique's recipe has a copy in train or in a validation pair.",
    (RECIPES, "leaks"): "No recipe in train is a copy of one that editors are scored on.",
    (RECIPES, "in_two_splits"): "A recipe and its copies have the same split in every table.",
}


class Check(NamedTuple):
    claim: str
    result: Literal["passed", "failed", "not run"]
    found: str


def leakage(build: Build[Settings]) -> dict[str, Any]:
    account = build.account("pairs", "pairs")
    return {
        "checks": _checks(build),
        "copies": build.figures("deduplicate"),
        "shared": _shared_between_splits(build),
        "at_boundary": account.reasons.get("split_boundary", 0) if account else 0,
    }


def finding(build: Build[Settings]) -> Finding:
    checks = _checks(build)
    leaks = [check.found for check in checks if check.result == "failed"] + [
        f"The pairs of {' and '.join(row['splits'])} share recipes or copies."
        for row in _shared_between_splits(build)
        if row["families"]
    ]
    missing = [check.found for check in checks if check.result == "not run"]
    if leaks:
        return Finding(
            "failed", "Recipes leak between the splits.", _once(leaks + missing), "leakage"
        )
    if missing:
        count = f"Of the {len(checks)} checks for recipes that are in two splits, {len(missing)}"
        detail = f"{count} did not run. {_once(missing)}"
        return Finding("warned", "It is not known whether anything leaks.", detail, "leakage")
    detail = (
        "No recipe, and no copy that we found of one, is in more than one of the train, validation "
        f"and test splits. All {len(checks)} checks for that passed."
    )
    if across := build.figures("deduplicate")["families_across_partitions"]:
        detail += (
            " But the source's own partitions, which the column `partition` keeps, do leak: they "
            f"share {across:,} of the families of copies. Use the column `split`."
        )
        return Finding("warned", "Nothing leaks between our splits.", detail, "leakage")
    return Finding("passed", "Nothing leaks.", detail, "leakage")


def _once(sentences: list[str]) -> str:
    return " ".join(dict.fromkeys(sentences))


def _checks(build: Build[Settings]) -> list[Check]:
    checks = [_check(build, table, column, claim) for (table, column), claim in _EXPECTED.items()]
    return [*checks, _every_config(build)]


def _every_config(build: Build[Settings]) -> Check:
    claim = "Each row of each table is in the split of the recipes that it names."
    failed = build.failure and build.failure.summary
    if not (counts := (failed.figures if failed else build.figures("release")).get("leaking_rows")):
        return Check(claim, "not run", "The build did not get that far.")
    if leaking := [f"{count:,} of `{name}`" for name, count in counts.items() if count]:
        return Check(claim, "failed", f"Rows in another split: {', '.join(leaking)}.")
    return Check(claim, "passed", f"It holds for all {len(counts)} tables.")


def _check(build: Build[Settings], table: Table, column: str, claim: str) -> Check:
    """Fails if any row leaks, even where a user has edited the suite so that it passes."""
    suite = f"`expectations/{table.name}.json`"
    ran = [one for one in build.outcomes.get(table.stage, []) if one.table == table.name]
    if not ran:
        return Check(claim, "not run", "The build did not get that far.")
    outcomes = [one for one in ran if _forbids(one, column)]
    if not outcomes:
        return Check(claim, "not run", f"{suite} does not require `{column}` to be false.")
    if leaking := max(one.unexpected or 0 for one in outcomes):
        return Check(
            claim, "failed", f"The check `{column}` fails for {leaking:,} of the {table.name}."
        )
    if not all(one.success for one in outcomes):
        return Check(claim, "not run", f"The check `{column}` in {suite} ended in an error.")
    return Check(claim, "passed", f"It holds for all {outcomes[0].rows or 0:,} {table.name}.")


def _forbids(outcome: Outcome, column: str) -> bool:
    """Whether the expectation counts every row in which the column is true."""
    return (
        outcome.type == "expect_column_values_to_be_in_set"
        and outcome.kwargs.get("column") == column
        and outcome.kwargs.get("value_set") == [False]
        and not outcome.kwargs.get("row_condition")
    )


def _shared_between_splits(build: Build[Settings]) -> list[dict[str, Any]]:
    """For each two splits, how many recipes and families their released pairs share."""
    if not build.has(PAIRS.stage):
        return []
    sides = build.scan(PAIRS).select("split", "base_id", "target_id")
    used = sides.unpivot(index="split", value_name="id").select("split", "id").unique().collect()
    families = (
        build.scan(GROUPS).select("id", "family").filter(pl.col("id").is_in(used["id"].implode()))
    )
    used = used.join(families.collect(engine="streaming"), on="id")
    splits = {name: used.filter(split=name) for name in PARTITIONS if name in used["split"]}
    return [
        {
            "splits": (one, other),
            "recipes": len(set(splits[one]["id"]) & set(splits[other]["id"])),
            "families": len(set(splits[one]["family"]) & set(splits[other]["family"])),
        }
        for one, other in combinations(splits, 2)
    ]
