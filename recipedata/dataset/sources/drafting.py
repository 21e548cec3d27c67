"""Maps a file's records to our fields. The result is a draft: a recipe not yet checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from recipedata.dataset.sources import format_1
from recipedata.dataset.sources.sheets import SAMPLE
from recipedata.engine.settings import Corpus
from recipedata.errors import RecipeDataError
from recipedata.files import columnar
from recipedata.files.documents import decoded
from recipedata.files.records import RecordError, Row
from recipedata.food.nutrients import NUTRIENTS
from recipedata.recipe.formats.breaks import MAY_BREAK, broken, broken_item
from recipedata.recipe.formats.cells import (
    is_literal,
    tags_of,
    text_of,
    texts_of,
)
from recipedata.recipe.formats.drafts import Draft, Reason, as_row, frame_of
from recipedata.recipe.formats.figures import grams_of, kilocalories_of, servings_of
from recipedata.recipe.formats.layouts import PAPRIKA, RECIPE1M, Sheet, columns_of

# The types in which a field needs no reading: its column is the drafts' as it stands.
_READY = {
    **dict.fromkeys(("id", "url", "title", "partition"), (columnar.TEXT,)),
    **dict.fromkeys(("lines", "steps", "tags"), (columnar.TEXTS, columnar.WRAPPED_TEXTS)),
}


def drafts_of(sheet: Sheet, corpus: Corpus) -> Iterator[pl.DataFrame]:
    """A draft for each of the sheet's records, a few thousand at a time."""
    is_old = isinstance(corpus, format_1.Format1Corpus)
    count = 0
    for frame in (format_1.drafts_of if is_old else _frames)(sheet, corpus):
        yield frame.with_columns(position=pl.int_range(1, len(frame) + 1, dtype=pl.UInt32) + count)
        count += len(frame)


def _frames(sheet: Sheet, corpus: Corpus) -> Iterator[pl.DataFrame]:
    rows = iter(sheet.rows)
    sample = list(islice(rows, SAMPLE))
    _refuse_comma_lists(sample, sheet, corpus)
    drafter = _Drafter(sheet, corpus)
    for frame in chain(
        map(drafter.of_rows, columnar.runs(chain(sample, rows))),
        drafter.of_json(sheet.unparsed, sample),
    ):
        yield frame.with_columns(
            _broken(frame["lines"]),
            # The coarse vocabulary counts Recipe1M's steps, so their number must not change.
            _broken(frame["steps"], keep_items=sheet.layout is RECIPE1M),
        )


def _broken(lists: pl.Series, *, keep_items: bool = False) -> pl.Series:
    """Splits each list's items at their line breaks. Few have any, and only those reach Python."""
    hits = lists.explode(empty_as_null=False).str.contains(MAY_BREAK).arg_true()
    if hits.is_empty():
        return lists
    rows = np.unique(lists.list.len().cum_sum().search_sorted(hits, "right"))
    split = [
        ["\n".join(broken(t)) for t in texts]
        if keep_items
        else list(chain(*map(broken_item, texts)))
        for texts in lists[rows].to_list()
    ]
    both = pl.concat([lists, pl.Series(lists.name, pa.array(split, columnar.TEXTS))])
    places = np.arange(len(lists))
    places[rows] = np.arange(len(lists), len(both))
    return both[places]


class _Drafter:
    def __init__(self, sheet: Sheet, corpus: Corpus) -> None:
        self._sheet, self._corpus = sheet, corpus
        self._complete = sheet.layout.complete if corpus.complete is None else corpus.complete
        self._trusts_claims = sheet.layout.trusts_claims and corpus.complete is None
        self._fields = lru_cache(maxsize=256)(self._fields_among)
        separators = corpus.ingredient_separator or "|;"
        self._readers: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(("id", "address", "title", "partition"), text_of),
            **dict.fromkeys(NUTRIENTS, grams_of),
            # No recipe is rejected for its address.
            "url": lambda value: value if isinstance(value, str) else None,
            "calorie": kilocalories_of,
            "lines": lambda value: texts_of(value, separators),
            "steps": lambda value: texts_of(value, "|", steps=True),
            "tags": tags_of,
            "servings": servings_of,
            "nutrition": sheet.layout.nutrients,
            "nutrition_basis": text_of,
        }
        for ours, adapt in sheet.layout.adapters.items():
            if ours not in corpus.columns:
                attribute = "lines" if ours == "ingredients" else ours
                self._readers[attribute] = partial(_adapted, adapt, self._readers[attribute])

    def of_rows(self, rows: Iterable[Row | RecordError]) -> pl.DataFrame:
        return frame_of(list(map(self._draft, rows)))

    def of_json(
        self, records: Iterable[bytes], sample: Sequence[Row | RecordError]
    ) -> Iterator[pl.DataFrame]:
        """Drafts from JSON: parsed as columns where records have the sample's shape, or singly."""
        schema = columnar.schema_of([row for row in sample if isinstance(row, dict)])
        columns = self._ready_columns(schema) if schema and not self._sheet.layout.adapters else {}
        blanks = self.of_rows([{}])[[0] * columnar.RUN]
        for run in columnar.runs(records):
            table = columnar.parse(run, schema, list(columns.values())) if columns else None
            if table is None:
                yield self.of_rows(as_row(decoded(record)) for record in run)
            else:
                yield blanks.head(len(run)).with_columns(pl.DataFrame(table).select(**columns))

    def _ready_columns(self, schema: pa.Schema) -> dict[str, str]:
        """The column of each attribute, or nothing if one must be read or joined from several."""
        fields = self._fields(tuple(schema.names))
        is_ready = all(schema.field(name).type in _READY.get(ours, ()) for ours, name in fields)
        return dict(fields) if is_ready and len(dict(fields)) == len(fields) else {}

    def _fields_among(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        """Each attribute of a draft, with a column that it is read from."""
        return [
            ("lines" if ours == "ingredients" else ours, column)
            for ours, columns in columns_of(names, self._sheet.layout, self._corpus.columns).items()
            for column in (columns if ours == "tags" else columns[:1])
        ]

    def _draft(self, row: Row | RecordError) -> Draft:
        name, basis, readers = self._sheet.name, self._sheet.layout.basis, self._readers
        draft = Draft(name, complete=self._complete, nutrition_basis=basis)
        draft.trusts_claims = self._trusts_claims
        if isinstance(row, RecordError):
            draft.reason, draft.detail = row.reason, row.detail
            return draft
        for attribute, column in self._fields(tuple(row)):
            try:
                value = readers[attribute](row[column])
            except RecordError as error:
                draft.reason = draft.reason or error.reason
                draft.detail = draft.detail or f"The field {column!r} {error.detail}."
                continue
            if attribute == "tags":
                draft.tags += value
            elif attribute == "nutrition":
                for nutrient, figure in value.items():
                    setattr(draft, nutrient, readers[nutrient](figure))
            else:
                setattr(draft, attribute, value)
        return draft


def _adapted(adapt: Callable[[Any], Any], read: Callable[[Any], Any], value: Any) -> Any:
    try:
        return read(adapt(value))
    except RecursionError:
        raise RecordError(Reason.TOO_DEEP, "is nested too deeply") from None


def _refuse_comma_lists(sample: Sequence[Row | RecordError], sheet: Sheet, corpus: Corpus) -> None:
    """Raises an error if most ingredient lists have only commas between their items.

    `1 onion, chopped, salt` may be one line, two or three, and only the user knows which.
    """
    rows = [row for row in sample if isinstance(row, dict)]
    if corpus.ingredient_separator or sheet.layout is PAPRIKA or not rows:
        return
    column = columns_of(rows[0], sheet.layout, corpus.columns).get("ingredients", [""])[0]
    unclear = [
        cell
        for row in rows
        if isinstance(cell := row.get(column), str)
        and "," in cell
        and not (is_literal(cell) or len(lines := broken(cell)) != 1 or {*"|;"} & {*lines[0]})
    ]
    if 2 * len(unclear) > len(rows):
        raise RecipeDataError(
            f"{sheet.name} has each recipe's ingredients on one line, as in {unclear[0][:80]!r}, "
            "where a comma may or may not end an ingredient. If it does, set "
            '`ingredient_separator: ","` under the corpus in params.yaml. If not, put each '
            "ingredient on its own line."
        )
