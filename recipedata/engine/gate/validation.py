"""Runs a suite on a table with Great Expectations, and gives its results as plain values."""

from functools import cache
from pathlib import Path
from typing import Any

import great_expectations as gx
import pyarrow as pa
from great_expectations.core import ExpectationValidationResult
from great_expectations.core.batch_definition import BatchDefinition

from recipedata.engine.gate.outcome import Outcome
from recipedata.engine.gate.suites import load_suite

EXAMPLES = 5


def validate(table: str, rows: pa.Table, suite: Path) -> list[tuple[Outcome, list[int]]]:
    expectations = load_suite(suite)
    for number, expectation in enumerate(expectations):
        # Results come back in another order, and a suite drops an expectation that equals another.
        expectation.meta = {"number": number}
    batch = whole_table().get_batch({"dataframe": rows.to_pandas()})
    results = batch.validate(
        gx.ExpectationSuite(table, expectations),
        result_format={"result_format": "SUMMARY", "partial_unexpected_count": EXAMPLES},
    ).results
    by_number = {r.expectation_config.meta["number"]: r for r in results if r.expectation_config}
    return [_outcome(table, by_number[number]) for number in range(len(expectations))]


@cache
def whole_table() -> BatchDefinition[Any]:
    """The batch definition that all tables share. Making it costs more than a small check."""
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}  # type: ignore[assignment]
    asset = context.data_sources.add_pandas("build").add_dataframe_asset("table")
    return asset.add_batch_definition_whole_dataframe("whole")


def _outcome(table: str, result: ExpectationValidationResult) -> tuple[Outcome, list[int]]:
    config, found = result.expectation_config, result.result
    assert config is not None
    outcome = Outcome(
        table,
        config.type,
        kwargs={key: value for key, value in config.kwargs.items() if key != "batch_id"},
        description=config.description or "",
        severity=config.severity.value,
        success=bool(result.success),
        unexpected=_count(found.get("unexpected_count")),
        rows=_count(found.get("element_count")),
    )
    # An expectation that raised has one entry for each metric that it could not compute.
    errors = [info for info in result.exception_info.values() if hasattr(info, "exception_message")]
    if "observed_value" in found:
        outcome.value = str(found["observed_value"])
    elif errors:
        outcome.value = f"an error: {errors[0].exception_message}"
    positions = None if result.success else found.get("partial_unexpected_index_list")
    return outcome, list(positions or ())


def _count(number: Any) -> int | None:
    return None if number is None else int(number)
