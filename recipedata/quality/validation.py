"""Runs a suite on a table with Great Expectations, and gives its results as plain values."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from recipedata.quality.library import great_expectations
from recipedata.quality.suites import load_suite

if TYPE_CHECKING:
    import pyarrow as pa
    from great_expectations.core import ExpectationValidationResult
    from great_expectations.core.batch_definition import BatchDefinition

EXAMPLES = 5


class Result(NamedTuple):
    type: str
    kwargs: dict[str, Any]
    description: str
    severity: str
    success: bool
    observed: str
    positions: list[int]
    """A few of the rows that failed."""


def expectations_in(suite: Path) -> list[tuple[str, dict[str, Any]]]:
    """Each one's type and arguments."""
    return [(one.expectation_type, dict(one.configuration.kwargs)) for one in load_suite(suite)]


def validate(rows: "pa.Table", suite: Path) -> list[Result]:
    batch = whole_table().get_batch({"dataframe": rows.to_pandas()})
    result_format = {"result_format": "SUMMARY", "partial_unexpected_count": EXAMPLES}
    return [_plain(batch.validate(one, result_format=result_format)) for one in load_suite(suite)]


@cache
def whole_table() -> "BatchDefinition[Any]":
    """Setting this up costs more than checking a small table, so all tables share it."""
    gx = great_expectations()
    # Or it hashes the whole table for each expectation, for a fingerprint that we do not keep.
    gx.execution_engine.pandas_execution_engine.HASH_THRESHOLD = 0
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_pandas("build").add_dataframe_asset("table")
    whole: BatchDefinition[Any] = asset.add_batch_definition_whole_dataframe("whole")
    return whole


def _plain(result: "ExpectationValidationResult") -> Result:
    config = result.expectation_config
    assert config is not None
    positions = None if result.success else result.result.get("partial_unexpected_index_list")
    return Result(
        type=config.type,
        kwargs={key: value for key, value in config.kwargs.items() if key != "batch_id"},
        description=config.description or "",
        severity=config.severity.value,
        success=bool(result.success),
        observed=_observed(result),
        positions=list(positions or ()),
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
