"""What a stage records about its run, for the metrics, the card and the report."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from recipedata.engine.gate.outcome import Outcome

SUMMARY = "summary.json"
Record = TypeVar("Record", bound=Struct)


class Account(Struct):
    """How many rows of one kind a stage received, kept and rejected, and why."""

    received: int
    kept: int
    rejected: int
    reasons: dict[str, int]


class Summary(Struct, forbid_unknown_fields=True):
    ledger: dict[str, Account] = {}
    """By what is counted."""
    figures: dict[str, Any] = {}
    plots: dict[str, list[dict[str, Any]]] = {}
    notices: list[str] = []
    """The script's own warnings."""
    private_notices: list[str] = []
    """Warnings that quote the source, such as a file's name. The card omits them."""
    private_files: list[str] = []
    """The input files whose names a release must not give."""
    outcomes: list[Outcome] = []

    @property
    def warnings(self) -> list[str]:
        return [
            *self.notices,
            *self.private_notices,
            *(str(o) for o in self.outcomes if o.is_warning),
        ]

    @property
    def public_warnings(self) -> list[str]:
        """Without the source's names, or the values that failed an expectation."""
        private = ["The report has warnings about the source's files."] * bool(self.private_notices)
        return [*self.notices, *private, *(one.headline for one in self.outcomes if one.is_warning)]

    @property
    def metrics(self) -> dict[str, Any]:
        return {**msgspec.to_builtins(self.ledger), **self.figures}


class Failure(Struct, forbid_unknown_fields=True):
    stage: str
    message: str
    summary: Summary | None = None
    """What the stage had recorded by then."""


def read_record(path: Path, kind: type[Record]) -> Record | None:
    """None if it is missing, or was written by a version with another layout of `build/`."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
