"""Keeps ids unique across a corpus, and makes them where the source has none."""

import hashlib
import sys
from collections import Counter

import msgspec
import polars as pl

from recipedata.errors import RecipeDataError


class Ids:
    def __init__(self, may_repeat: bool = False) -> None:
        self._may_repeat = may_repeat
        self._file_of: dict[str, str] = {}
        self._layout_of: dict[str, str] = {}
        self._made: Counter[str] = Counter()

    def assign(self, records: pl.DataFrame) -> pl.DataFrame:
        ids = records["id"].to_list()
        lacking = records.with_row_index().filter(pl.col("id").is_null())
        for index, address, *content in lacking[
            "index", "address", "title", "lines", "steps"
        ].iter_rows():
            ids[index] = self._make(address or _digest(content))
        self._layout_of |= records["file", "layout"].unique().iter_rows()
        places = zip(ids, records["file"], records["position"], strict=True)
        unique = [self._claim(*place) for place in places]
        return records.with_columns(
            source_id=pl.Series(ids, dtype=pl.String), id=pl.Series(unique, dtype=pl.String)
        )

    def _claim(self, id_: str, file: str, position: int) -> str:
        """Files of different layouts are different dumps, which number their recipes apart."""
        if (earlier := self._file_of.get(id_)) is None:
            self._file_of[id_] = sys.intern(file)
            return id_
        if self._may_repeat:
            self._made[id_] = max(self._made[id_], 1)
            return self._claim(self._make(id_), file, position)
        if self._layout_of[earlier] != self._layout_of[file]:
            return self._claim(f"{self._layout_of[file]}:{id_}", file, position)
        raise RecipeDataError(
            f"{file}, record {position:,}, repeats the id {id_!r} of an earlier record in "
            f"{earlier}. If they are different dumps, name each under the corpus's `sources` in "
            "params.yaml. If not, remove one of the two, or generate ids for all recipes with "
            "`columns: {id: null}`."
        )

    def _make(self, stem: str) -> str:
        """The same recipe twice is a repost, not an error, so the second gets a number."""
        self._made[stem] += 1
        return stem if self._made[stem] == 1 else f"{stem}~{self._made[stem]}"


def _digest(content: object) -> str:
    """From the recipe alone, so that adding or reordering records changes no id."""
    return "r" + hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]
