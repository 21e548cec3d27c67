"""Reads a corpus in batches. Every source record comes out once: as a recipe or as a reject."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from recipedata.errors import RecipeDataError
from recipedata.schemas.build import DETECTIONS, NUTRIENTS, PARTITIONS, RECORDS
from recipedata.schemas.released import REJECTS
from recipedata.settings import Corpus
from recipedata.sources import checks, layouts
from recipedata.sources.cells import is_literal
from recipedata.sources.detections import DetectedNames
from recipedata.sources.drafts import Draft, RecordError, Row
from recipedata.sources.files import RECIPE1M_ACCESS, holds_detections
from recipedata.sources.formats import SAMPLE, sheets_of
from recipedata.sources.ids import Ids
from recipedata.sources.repair import repaired
from recipedata.sources.streams import Source, sources_of

BATCH_SIZE = 25_000

_TYPES = {
    **dict.fromkeys(Draft.__struct_fields__, pa.string()),
    **dict.fromkeys(("lines", "steps", "tags", "names"), pa.list_(pa.string())),
    **dict.fromkeys(NUTRIENTS, pa.float64()),
    "position": pa.uint32(),
    "complete": pa.bool_(),
}
_PARTITION_NAMES = {
    **dict.fromkeys(("val", "valid", "dev"), "validation"),
    "training": "train",
    "testing": "test",
}


class Batch(NamedTuple):
    records: pl.DataFrame
    rejects: pl.DataFrame
    detections: pl.DataFrame
    received: int
    """How many records the source gave, counted before any frame was made."""


def read_corpus(files: Sequence[Path], corpus: Corpus) -> Iterator[Batch]:
    """The recipes of `files`, as `files.locate` lists them. There is at least one batch."""
    drafts, ids = _drafts(list(sources_of(files)), corpus), Ids()
    while batch := list(islice(drafts, BATCH_SIZE)):
        yield _batch(_frame(batch), ids, received=len(batch))


def _drafts(sources: Sequence[Source], corpus: Corpus) -> Iterator[Draft]:
    beside = [source for source in sources if holds_detections(PurePath(source.name))]
    if beside == sources:
        raise RecipeDataError(f"{beside[0].name} has no layer1.json beside it. {RECIPE1M_ACCESS}")
    detected = DetectedNames(beside, corpus.encoding) if beside else None
    for source in (source for source in sources if source not in beside):
        received = 0
        for sheet in sheets_of(source, corpus):
            rows = iter(sheet.rows)
            sample = list(islice(rows, SAMPLE))
            _refuse_comma_lists(sample, sheet, corpus)
            draft_of = layouts.drafter(sheet, corpus)
            for position, row in enumerate(chain(sample, rows), 1):
                draft = draft_of(position, row)
                if detected and sheet.layout is layouts.RECIPE1M:
                    id_ = (draft.id or "").strip()
                    draft.names = detected.take(id_, sheet.name) if id_ else []
                received += 1
                yield draft
        if not received:
            raise source.error("has no records. Download or export it again.")
    if detected:
        detected.finish()


def _refuse_comma_lists(
    sample: Sequence[Row | RecordError], sheet: layouts.Sheet, corpus: Corpus
) -> None:
    """`1 onion, chopped, salt` may be one line, two or three, and only the user knows which."""
    rows = [row for row in sample if isinstance(row, dict)]
    if corpus.ingredient_separator or not rows:
        return
    column = layouts.columns_of(rows[0], sheet.layout, corpus).get("ingredients", [""])[0]
    unclear = [
        cell
        for row in rows
        if isinstance(cell := row.get(column), str)
        and "," in cell
        and not (is_literal(cell) or {*"\r\n|;"} & {*cell.strip()})
    ]
    if 2 * len(unclear) > len(rows):
        raise RecipeDataError(
            f"{sheet.name} has each recipe's ingredients on one line, as in {unclear[0][:80]!r}, "
            "where a comma may or may not end an ingredient. If it does, set "
            '`ingredient_separator: ","` under the corpus in params.yaml. If not, put each '
            "ingredient on its own line."
        )


def _frame(drafts: Sequence[Draft]) -> pl.DataFrame:
    # By way of Arrow, which converts lists of lists several times faster than polars does.
    frame = pl.DataFrame(
        pa.table({n: pa.array([getattr(d, n) for d in drafts], t) for n, t in _TYPES.items()})
    )
    return frame.with_columns(
        pl.col("id").str.strip_chars().replace("", None),
        pl.col("partition")
        .str.strip_chars()
        .str.to_lowercase()
        .replace({**_PARTITION_NAMES, "": None}),
    )


def _batch(drafts: pl.DataFrame, ids: Ids, received: int) -> Batch:
    rejected = pl.col("reason").is_not_null()
    sized = checks.checked(drafts, checks.SIZES)
    readable = sized.filter(~rejected)
    mended = readable.with_columns(
        repaired(readable[column]) for column in ("title", "lines", "steps", "tags")
    ).with_columns(
        pl.col("steps").list.filter(checks.HAS_LETTER),
        pl.col("tags").list.filter(pl.element() != "").list.unique(maintain_order=True),
    )
    judged = checks.checked(mended, checks.CONTENTS)
    rejects = pl.concat([sized.filter(rejected), judged.filter(rejected)])
    return Batch(
        records=RECORDS.conform(ids.assign(judged.filter(~rejected))),
        rejects=REJECTS.conform(rejects).sort("file", "position"),
        detections=_detections(drafts),
        received=received,
    )


def _detections(drafts: pl.DataFrame) -> pl.DataFrame:
    step = pl.element().str.strip_chars()
    lengths = pl.col("steps").list.eval(step.filter(step.str.contains(r"^\D")).str.len_chars())
    return DETECTIONS.conform(
        drafts.filter(pl.col("partition").is_in(PARTITIONS))
        .with_columns(lengths)
        .with_columns(
            detected=pl.col("names").is_not_null(),
            texts=pl.coalesce("names", "lines"),
            steps=pl.col("steps").list.len(),
            step_characters=pl.col("steps").list.sum(),
        )
    )
