"""Checks a table against its suite."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from recipedata.engine.gate.checker import Checker, ended_if_cut_off
from recipedata.engine.gate.outcome import Outcome, columns_in
from recipedata.errors import RecipeDataError, suggest
from recipedata.tables.declaration import Table


def check(table: Table, rows: pl.LazyFrame, suite: Path, checker: Checker) -> list[Outcome]:
    """Each expectation's outcome, in the suite's order. `rows` include the derived columns."""
    with ended_if_cut_off():
        needed = rows.select(_needed(rows, suite, checker)).collect()
        results = checker.validate(table.name, needed.to_arrow(), suite)
    keys = pl.concat_str(*table.key, separator=" ", ignore_nulls=True)
    for outcome, positions in results:
        if positions:
            outcome.offenders = rows.select(keys).collect().to_series()[positions].to_list()
    return [outcome for outcome, _ in results]


def stop_on_failure(outcomes: Iterable[Outcome]) -> None:
    if failures := [outcome for outcome in outcomes if outcome.is_failure]:
        suites = ", ".join(dict.fromkeys(f"expectations/{f.table}.json" for f in failures))
        listed = "".join(f"\n  {failure}" for failure in failures)
        raise RecipeDataError(f"The build stopped at a failed expectation (see {suites}).{listed}")


def _needed(rows: pl.LazyFrame, suite: Path, checker: Checker) -> list[str]:
    """The columns that the suite reads. Handing pandas the others would cost gigabytes."""
    schema = rows.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    needed = []
    for kind, kwargs in checker.expectations_in(suite):
        for name in columns_in(kwargs):
            # Great Expectations gives wrong answers on lists, so only their counts are offered.
            if name not in scalars:
                raise RecipeDataError(f"{suite} cannot check a column {suggest(name, scalars)}")
            needed.append(name)
        if kwargs.get("row_condition") or "table_column" in kind:
            needed += scalars
    return list(dict.fromkeys(needed)) or scalars[:1]
