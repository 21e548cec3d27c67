"""Recipe1M's `det_ingrs.json`: the ingredient names that its authors detected."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any

import msgspec

from recipedata.errors import RecipeDataError
from recipedata.sources import documents
from recipedata.sources.cells import text_of
from recipedata.sources.drafts import RecordError
from recipedata.sources.streams import Source

_STRINGS = list[str]


class DetectedNames:
    """Looks names up by id. It reads only as far as it must, so files in step cost no memory."""

    def __init__(self, sources: Sequence[Source], encoding: str | None) -> None:
        self._file = sources[0].name
        self._entries = chain.from_iterable(_entries(source, encoding) for source in sources)
        self._waiting: dict[str, list[str]] = {}
        self._seen: set[str] = set()

    def take(self, id_: str, file: str) -> list[str]:
        while id_ not in self._seen:
            if not self._read_one(wanted=id_):
                raise RecipeDataError(
                    f"{self._file} has no entry for the id {id_!r} of {file}, so they are not from "
                    "one download. Get the matching file, or move this one away to build without."
                )
        # An id that is taken twice is a repeated id, which has its own error.
        return self._waiting.pop(id_, [])

    def finish(self) -> None:
        """Reads to the end, where the file may yet prove damaged."""
        while self._read_one():
            self._waiting.clear()

    def _read_one(self, wanted: str | None = None) -> bool:
        if (entry := next(self._entries, None)) is None:
            return False
        id_, names = entry
        if id_ in self._seen:
            raise RecipeDataError(f"{self._file} repeats the id {id_!r}. Remove one of the two.")
        self._seen.add(id_)
        # Names repeat, so those that must wait are shared.
        self._waiting[id_] = names if id_ == wanted else list(map(sys.intern, names))
        return True


def _entries(source: Source, encoding: str | None) -> Iterator[tuple[str, list[str]]]:
    shape = documents.shape_of(source, encoding) or "object"
    for position, value in enumerate(documents.read_values(source, encoding, shape), 1):
        try:
            yield _entry(value)
        except (RecordError, LookupError, TypeError, ValueError, msgspec.ValidationError):
            raise source.damaged(
                f"record {position:,} is not an `id` with as many `valid` flags as `ingredients`"
            ) from None


def _entry(value: Any) -> tuple[str, list[str]]:
    names, valid = value["ingredients"], value["valid"]
    if len(names) != len(valid):
        raise ValueError
    id_ = (text_of(value["id"]) or "").strip()
    return id_, msgspec.convert([name["text"] for name in compress(names, valid)], _STRINGS)
