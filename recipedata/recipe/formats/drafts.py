"""What a layout makes of a source record, and why it may make nothing of it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any

import msgspec
import polars as pl
import pyarrow as pa

from recipedata.files.columnar import TEXT, TEXTS
from recipedata.files.records import RecordError, Row
from recipedata.food.nutrients import NUTRIENTS


class Reason(StrEnum):
    MALFORMED_RECORD = auto()
    WRONG_CELL_COUNT = auto()
    MALFORMED_LIST = auto()
    WRONG_TYPE = auto()
    TOO_DEEP = auto()
    UNCLEAR_GROUP = auto()
    UNKNOWN_REFERENCE = auto()
    NOT_A_RECIPE = auto()
    TITLE_TOO_LONG = auto()
    TOO_MANY_LINES = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_STEPS = auto()
    STEP_TOO_LONG = auto()
    NO_TITLE = auto()
    NO_INGREDIENTS = auto()
    NO_STEPS = auto()
    UNKNOWN_PARTITION = auto()
    EXCLUDED = auto()


def as_row(value: Any) -> Row | RecordError:
    """A JSON value as a record."""
    if isinstance(value, dict | RecordError):
        return value
    return RecordError(Reason.NOT_A_RECIPE, "It is not a JSON object.")


class Draft(msgspec.Struct, gc=False):
    """A source record in our fields, before any repair or check. No other field is ever kept."""

    file: str
    id: str | None = None
    address: str | None = None
    """What stands in for a missing id, in a layout that has no ids."""
    url: str | None = None
    title: str | None = None
    lines: list[str] = []
    steps: list[str] = []
    tags: list[str] = []
    partition: str | None = None
    complete: bool = True
    trusts_claims: bool = False
    servings: float | None = None
    nutrition_basis: str | None = None
    calorie: float | None = None
    carb: float | None = None
    fat: float | None = None
    sugar: float | None = None
    reason: str | None = None
    detail: str | None = None


_TYPES = {
    **dict.fromkeys(Draft.__struct_fields__, TEXT),
    **dict.fromkeys(("lines", "steps", "tags"), TEXTS),
    **dict.fromkeys(("servings", *NUTRIENTS), pa.float64()),
    **dict.fromkeys(("complete", "trusts_claims"), pa.bool_()),
}


def frame_of(drafts: Sequence[Draft]) -> pl.DataFrame:
    # By way of Arrow, which converts lists of lists several times faster than polars does.
    columns = zip(*map(msgspec.structs.astuple, drafts), strict=True)
    return pl.DataFrame(pa.table(list(map(pa.array, columns, _TYPES.values())), list(_TYPES)))
