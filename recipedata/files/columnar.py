"""Parses JSON records that all have one shape straight into columns, with no Python objects.

It gives None for a run of records with anything unusual in it, and the caller then reads those
one at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.json

Record = TypeVar("Record")

RUN = 2_500

TEXT = pa.string()
TEXTS = pa.list_(TEXT)
WRAPPED_TEXTS = pa.list_(pa.struct({"text": TEXT}))
"""A list of objects that each hold one `text`."""

_MAX_BYTES = 1 << 30  # Arrow counts them in 32 bits.


def runs(records: Iterable[Record]) -> Iterator[list[Record]]:
    remaining = iter(records)
    while run := list(islice(remaining, RUN)):
        yield run


def schema_of(sample: Sequence[Any]) -> pa.Schema | None:
    """The Arrow schema that fits all these parsed records, or None."""
    try:
        shape = pa.infer_type(sample)
    except pa.ArrowException:
        return None
    return pa.schema(list(shape)) if pa.types.is_struct(shape) else None


def parse(run: Sequence[bytes], schema: pa.Schema, needed: Sequence[str]) -> pa.Table | None:
    """The `needed` columns, if each record has just that shape and no null in them."""
    text = b"\n".join(run)
    if len(text) >= _MAX_BYTES:
        return None
    try:
        table = pyarrow.json.read_json(
            pa.BufferReader(text),
            pyarrow.json.ReadOptions(use_threads=False, block_size=_MAX_BYTES),
            pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error"),
        )
        table.validate(full=True)  # The parser lets half of a surrogate pair through.
    except pa.ArrowException:
        return None
    columns = {name: table[name].combine_chunks() for name in needed}
    if len(table) != len(run) or any(map(_has_null, columns.values())):
        return None
    return pa.table({name: _unwrapped(column) for name, column in columns.items()})


def _has_null(values: pa.Array) -> bool:
    if values.null_count:
        return True
    if pa.types.is_struct(values.type):
        return any(map(_has_null, values.flatten()))
    return bool(pa.types.is_list(values.type)) and _has_null(values.flatten())


def _unwrapped(column: pa.Array) -> pa.Array:
    if column.type != WRAPPED_TEXTS:
        return column
    return pa.ListArray.from_arrays(column.offsets, column.values.field("text"))
