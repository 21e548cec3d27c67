"""Reads a corpus in batches. Every source record comes out once: as a recipe or as a reject."""

import gc
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import NamedTuple

import msgspec
import polars as pl
import pyarrow as pa

from recipedata.errors import RecipeDataError
from recipedata.schemas.build import DETECTIONS, NUTRIENTS, PARTITIONS, RECORDS
from recipedata.schemas.released import REJECTS
from recipedata.settings import Corpus
from recipedata.sources import checks, layouts
from recipedata.sources.detections import DetectedNames
from recipedata.sources.drafting import drafter, refuse_comma_lists
from recipedata.sources.drafts import Draft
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
    """The recipes of `files`, as `files.locate` lists them."""
    # polars checks one batch on a second core while Python parses the next.
    with sources_of(files) as sources, ThreadPoolExecutor(1) as checker:
        drafts, ids = _drafts(sources, corpus), Ids()
        checking: list[Future[Batch]] = []
        while parsed := _next_frame(drafts):
            checking.append(checker.submit(_batch, *parsed, ids))
            if len(checking) > 1:
                yield checking.pop(0).result()
        yield from (batch.result() for batch in checking)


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
            refuse_comma_lists(sample, sheet, corpus)
            draft_of = drafter(sheet, corpus)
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


def _next_frame(drafts: Iterator[Draft]) -> tuple[pl.DataFrame, int] | None:
    # Records hold no cycles, and searching them for some takes a sixth of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        batch = list(islice(drafts, BATCH_SIZE))
        return (_frame(batch), len(batch)) if batch else None
    finally:
        batch = []  # Freed first, or the collector would start on it.
        if collecting:
            gc.enable()


def _frame(drafts: Sequence[Draft]) -> pl.DataFrame:
    # By way of Arrow, which converts lists of lists several times faster than polars does.
    columns = zip(*map(msgspec.structs.astuple, drafts), strict=True)
    frame = pl.DataFrame(pa.table(list(map(pa.array, columns, _TYPES.values())), list(_TYPES)))
    return frame.with_columns(
        pl.when(pl.any_horizontal(pl.col(NUTRIENTS).is_not_null())).then("nutrition_basis"),
        pl.col("id").str.strip_chars().replace("", None),
        pl.col("partition")
        .str.strip_chars()
        .str.to_lowercase()
        .replace({**_PARTITION_NAMES, "": None}),
    )


def _batch(drafts: pl.DataFrame, received: int, ids: Ids) -> Batch:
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
