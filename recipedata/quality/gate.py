"""Checks a table against its suite."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from recipedata.errors import RecipeDataError, suggest
from recipedata.quality.facts import Build, with_facts
from recipedata.quality.suites import great_expectations, load_suite
from recipedata.schemas import Table

if TYPE_CHECKING:
    from great_expectations.core import ExpectationValidationResult
    from great_expectations.core.batch_definition import BatchDefinition
    from great_expectations.expectations.expectation import Expectation

EXAMPLES = 5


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
    expectations = load_suite(suite)
    rows = with_facts(table, build)
    results = _validate(rows.select(_needed(expectations, rows, suite)).collect(), expectations)
    return [_outcome(table, result, build) for result in results]


def stop_on_failure(outcomes: Iterable[Outcome]) -> None:
    if failures := [outcome for outcome in outcomes if outcome.is_failure]:
        suites = ", ".join(dict.fromkeys(f"expectations/{f.table}.json" for f in failures))
        listed = "".join(f"\n  {failure}" for failure in failures)
        raise RecipeDataError(f"The build stopped at a failed expectation (see {suites}).{listed}")


def _columns(kwargs: dict[str, Any]) -> list[str]:
    single = [kwargs[key] for key in ("column", "column_A", "column_B") if key in kwargs]
    return [*single, *kwargs.get("column_list", ())]


def _needed(expectations: list["Expectation"], rows: pl.LazyFrame, suite: Path) -> list[str]:
    """The columns that the suite reads. Handing pandas the others would cost gigabytes."""
    schema = rows.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    needed = []
    for expectation in expectations:
        kwargs = expectation.configuration.kwargs
        for name in _columns(kwargs):
            # Great Expectations gives wrong answers on lists, so only their counts are offered.
            if name not in scalars:
                raise RecipeDataError(f"{suite} cannot check a column {suggest(name, scalars)}")
            needed.append(name)
        if kwargs.get("row_condition") or "table_column" in expectation.expectation_type:
            needed += scalars
    return list(dict.fromkeys(needed)) or scalars[:1]


def _validate(
    rows: pl.DataFrame, expectations: list["Expectation"]
) -> list["ExpectationValidationResult"]:
    batch = _whole_table().get_batch({"dataframe": rows.to_pandas()})
    result_format = {"result_format": "SUMMARY", "partial_unexpected_count": EXAMPLES}
    return [batch.validate(one, result_format=result_format) for one in expectations]


@cache
def _whole_table() -> "BatchDefinition[Any]":
    """Setting this up costs more than checking a small table, so all tables share it."""
    context = great_expectations().get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_pandas("build").add_dataframe_asset("table")
    whole: BatchDefinition[Any] = asset.add_batch_definition_whole_dataframe("whole")
    return whole


def _outcome(table: Table, result: "ExpectationValidationResult", build: Build) -> Outcome:
    config = result.expectation_config
    assert config is not None
    offenders = []
    if not result.success and (positions := result.result.get("partial_unexpected_index_list")):
        keys = pl.concat_str(*table.key, separator=" ", ignore_nulls=True)
        offenders = build.scan(table).select(keys).collect().to_series()[positions].to_list()
    return Outcome(
        table=table.name,
        type=config.type,
        kwargs={key: value for key, value in config.kwargs.items() if key != "batch_id"},
        description=config.description or "",
        severity=config.severity.value,
        success=bool(result.success),
        observed=_observed(result),
        offenders=offenders,
    )


def _observed(result: "ExpectationValidationResult") -> str:
    found = result.result
    if "unexpected_count" in found and "element_count" in found:
        return f"{found['unexpected_count']:,} unexpected of {found['element_count']:,} rows"
    if found.get("unexpected_count"):
        return f"{found['unexpected_count']:,} unexpected values"
    if "observed_value" in found:
        return str(found["observed_value"])
    # An expectation that raised has one entry for each metric that it could not compute.
    errors = [info for info in result.exception_info.values() if hasattr(info, "exception_message")]
    return f"an error: {errors[0].exception_message}" if errors else "no value"
