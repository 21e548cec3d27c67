"""Recipe1M's `det_ingrs.json`: the ingredient names that its authors detected."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np
import polars as pl
import pyarrow as pa

from recipedata.errors import RecipeDataError
from recipedata.files import columnar, documents
from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.recipe.formats.cells import text_of

_WRITTEN = pa.schema(
    {"id": columnar.TEXT, "ingredients": columnar.WRAPPED_TEXTS, "valid": pa.list_(pa.bool_())}
)
_ENTRIES = pa.schema({"id": columnar.TEXT, "names": columnar.TEXTS})


class DetectedNames:
    """Looks names up by id. It reads lazily, so two files in the same order use little memory."""

    def __init__(self, sources: Sequence[Source], encoding: str | None) -> None:
        self._file = sources[0].name
        self._entries = chain.from_iterable(_entries(source, encoding) for source in sources)
        self._waiting = pl.DataFrame(_ENTRIES.empty_table())
        self._seen: set[str] = set()

    def fill(self, drafts: pl.DataFrame) -> pl.DataFrame:
        """Looks up the `names` of the drafts that have a list for them."""
        asking = drafts.drop_nulls(["id", "names"])
        read = [self._waiting]
        for id_, file in asking.select("id", "file").iter_rows():
            while id_ not in self._seen:
                if (more := next(self._entries, None)) is None:
                    raise RecipeDataError(
                        f"{self._file} has no entry for the id {id_!r} of {file}, so they are not "
                        "from one download. Get the matching file, or move this one away to build "
                        "without."
                    )
                read.append(self._noted(more))
        waiting = pl.concat(read)
        self._waiting = waiting.join(asking, on="id", how="anti")
        # An id that asks twice is a repeated id, which has its own error.
        found = asking.select("id", "file", "position").unique("id", keep="first")
        found = found.join(waiting, on="id").drop("id")
        return drafts.update(found, on=["file", "position"])

    def finish(self) -> None:
        """Reads the rest of the file, to raise an error if it is damaged or repeats an id."""
        for entries in self._entries:
            self._noted(entries)

    def _noted(self, entries: pl.DataFrame) -> pl.DataFrame:
        for id_ in entries["id"].to_list():
            if id_ in self._seen:
                raise RecipeDataError(
                    f"{self._file} repeats the id {id_!r}. Remove one of the two."
                )
            self._seen.add(id_)
        return entries


def _entries(source: Source, encoding: str | None) -> Iterator[pl.DataFrame]:
    """Each `id` with its valid `names`, a few thousand at a time."""
    records: Iterator[bytes]
    if (shape := documents.shape_of(source, encoding) or "object") == "object":
        records = map(msgspec.json.encode, documents.read_values(source, encoding, shape))
    else:
        records = documents.read_unparsed(source, encoding, shape)
    count = 0
    for run in columnar.runs(records):
        entries = _regular(run) or _one_by_one(map(documents.decoded, run), source, count)
        count += len(entries)
        yield pl.DataFrame(entries).with_columns(pl.col("id").str.strip_chars())


def _regular(run: Sequence[bytes]) -> pa.Table | None:
    if (table := columnar.parse(run, _WRITTEN, _WRITTEN.names)) is None:
        return None
    ids, names, valid = (column.chunk(0) for column in table.columns)
    if names.offsets != valid.offsets:
        return None
    before = np.concatenate([[0], np.cumsum(valid.values.to_numpy(zero_copy_only=False))])
    kept = pa.ListArray.from_arrays(before[valid.offsets], names.values.filter(valid.values))
    return pa.table([ids, kept], schema=_ENTRIES)


def _one_by_one(values: Iterable[Any], source: Source, earlier: int) -> pa.Table:
    entries = []
    for position, value in enumerate(values, earlier + 1):
        try:
            flagged = zip(value["ingredients"], value["valid"], strict=True)
            names = msgspec.convert([one["text"] for one, valid in flagged if valid], list[str])
            entries.append({"id": text_of(value["id"]) or "", "names": names})
        except (RecordError, LookupError, TypeError, ValueError, msgspec.ValidationError):
            raise source.damaged(
                f"record {position:,} is not an `id` with as many `valid` flags as `ingredients`"
            ) from None
    return pa.Table.from_pylist(entries, _ENTRIES)
