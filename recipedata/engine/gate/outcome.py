"""The result of one expectation."""

from typing import Any

from msgspec import Struct


class Outcome(Struct):
    """One expectation's result, without the times and UUIDs that differ in every build."""

    table: str
    type: str
    kwargs: dict[str, Any]
    description: str
    severity: str
    success: bool
    unexpected: int | None = None
    rows: int | None = None
    value: str = "no value"
    """What was observed, where that is no count of unexpected values."""
    offenders: list[str] = []
    """The keys of a few rows that failed."""

    @property
    def is_failure(self) -> bool:
        return not self.success and self.severity == "critical"

    @property
    def is_warning(self) -> bool:
        return not self.success and not self.is_failure

    @property
    def observed(self) -> str:
        if self.unexpected is not None and self.rows is not None:
            return f"{self.unexpected:,} unexpected of {self.rows:,} rows"
        return f"{self.unexpected:,} unexpected values" if self.unexpected else self.value

    @property
    def headline(self) -> str:
        return f'The table {self.table} fails "{self.description or self.type}".'

    def __str__(self) -> str:
        subject = f"{self.type}({', '.join(columns_in(self.kwargs))})"
        expected = f'"{self.description}", {subject}' if self.description else subject
        examples = f", such as {', '.join(map(repr, self.offenders))}" if self.offenders else ""
        return f"The table {self.table} fails {expected}: found {self.observed}{examples}."


def columns_in(kwargs: dict[str, Any]) -> list[str]:
    single = [kwargs[key] for key in ("column", "column_A", "column_B") if key in kwargs]
    return [*single, *kwargs.get("column_list", ())]
