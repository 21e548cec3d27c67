"""Recipe1M's `det_ingrs.json`: the ingredient names that its authors detected."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
import polars as pl
import pyarrow as pa

from recipedata.errors import RecipeDataError
from recipedata.files import columnar, documents
from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.recipe.formats.cells import text_of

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
    shape = documents.shape_of(source, encoding) or "object"
    for run in columnar.runs(enumerate(documents.read_values(source, encoding, shape), 1)):
        entries = [_entry(value, source, position) for position, value in run]
        yield pl.DataFrame(pa.Table.from_pylist(entries, _ENTRIES))


def _entry(value: Any, source: Source, position: int) -> dict[str, Any]:
    try:
        flagged = zip(value["ingredients"], value["valid"], strict=True)
        names = msgspec.convert([one["text"] for one, valid in flagged if valid], list[str])
        return {"id": (text_of(value["id"]) or "").strip(), "names": names}
    except (RecordError, LookupError, TypeError, ValueError, msgspec.ValidationError):
        raise source.damaged(
            f"record {position:,} is not an `id` with as many `valid` flags as `ingredients`"
        ) from None
