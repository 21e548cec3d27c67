"""Checks a table against its suite."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.errors import RecipeDataError, suggest
from recipedata.quality import checker
from recipedata.quality.facts import Build, with_facts
from recipedata.quality.validation import Result, expectations_in, validate
from recipedata.schemas import Table


class Outcome(NamedTuple):
    """An expectation's result, without the times and UUIDs that would change every build."""

    table: str
    type: str
    kwargs: dict[str, Any]
    description: str
    severity: str
    success: bool
    observed: str
    offenders: list[str]

    @property
    def is_failure(self) -> bool:
        return not self.success and self.severity == "critical"

    @property
    def is_warning(self) -> bool:
        return not self.success and not self.is_failure

    def __str__(self) -> str:
        subject = f"{self.type}({', '.join(_columns(self.kwargs))})"
        expected = f'"{self.description}", {subject}' if self.description else subject
        examples = f", such as {', '.join(map(repr, self.offenders))}" if self.offenders else ""
        return f"The table {self.table} fails {expected}: found {self.observed}{examples}."


def check(table: Table, suite: Path, build: Build) -> list[Outcome]:
    """The outcome of each expectation, in the suite's order."""
    rows = with_facts(table, build)
    results = _validate(rows.select(_needed(rows, suite)).collect(), suite)
    return [_outcome(table, result, build) for result in results]


def stop_on_failure(outcomes: Iterable[Outcome]) -> None:
    if failures := [outcome for outcome in outcomes if outcome.is_failure]:
        suites = ", ".join(dict.fromkeys(f"expectations/{f.table}.json" for f in failures))
        listed = "".join(f"\n  {failure}" for failure in failures)
        raise RecipeDataError(f"The build stopped at a failed expectation (see {suites}).{listed}")


def _columns(kwargs: dict[str, Any]) -> list[str]:
    single = [kwargs[key] for key in ("column", "column_A", "column_B") if key in kwargs]
    return [*single, *kwargs.get("column_list", ())]


def _needed(rows: pl.LazyFrame, suite: Path) -> list[str]:
    """The columns that the suite reads. Handing pandas the others would cost gigabytes."""
    schema = rows.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    needed = []
    for kind, kwargs in checker.call(expectations_in, suite):
        for name in _columns(kwargs):
            # Great Expectations gives wrong answers on lists, so only their counts are offered.
            if name not in scalars:
                raise RecipeDataError(f"{suite} cannot check a column {suggest(name, scalars)}")
            needed.append(name)
        if kwargs.get("row_condition") or "table_column" in kind:
            needed += scalars
    return list(dict.fromkeys(needed)) or scalars[:1]


def _validate(rows: pl.DataFrame, suite: Path) -> list[Result]:
    return checker.call(validate, rows.to_arrow(), suite)


def _outcome(table: Table, result: Result, build: Build) -> Outcome:
    fields, offenders = result._asdict(), []
    if positions := fields.pop("positions"):
        keys = pl.concat_str(*table.key, separator=" ", ignore_nulls=True)
        offenders = build.scan(table).select(keys).collect().to_series()[positions].to_list()
    return Outcome(table=table.name, offenders=offenders, **fields)
