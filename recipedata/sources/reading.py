"""Reads a corpus in batches. Every source record comes out once: as a recipe or as a reject."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files.repair import repaired
from recipedata.files.streams import Source
from recipedata.running import ahead
from recipedata.schemas.build import DETECTIONS, NUTRIENTS, PARTITIONS, RECORDS
from recipedata.schemas.released import REJECTS
from recipedata.schemas.table import TEXTS
from recipedata.settings import Corpus
from recipedata.sources import checks, layouts
from recipedata.sources.detections import DetectedNames
from recipedata.sources.drafting import drafts_of
from recipedata.sources.files import RECIPE1M_ACCESS, holds_detections, sources_of
from recipedata.sources.ids import Ids
from recipedata.sources.sheets import sheets_of

BATCH_SIZE = 25_000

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
    """How many records the source gave, counted before any join or check."""


def read_corpus(files: Sequence[Path], corpus: Corpus) -> Iterator[Batch]:
    """The recipes of `files`, as `files.locate` lists them."""
    with sources_of(files) as sources:
        beside = [source for source in sources if holds_detections(PurePath(source.name))]
        if beside == sources:
            name = beside[0].name
            raise RecipeDataError(f"{name} has no layer1.json beside it. {RECIPE1M_ACCESS}")
        detected, ids = DetectedNames(beside, corpus.encoding) if beside else None, Ids()
        recipes = [source for source in sources if source not in beside]
        # Parsing, looking up names, and checking and writing each have a thread, and a batch.
        batches = ahead(_in_batches(_drafts(recipes, corpus, has_detections=bool(beside))))
        for drafts, received in ahead(_named(drafts, detected) for drafts in batches):
            yield _batch(drafts, received, ids)
        if detected:
            detected.finish()


def layout_names(files: Sequence[Path], corpus: Corpus) -> set[str]:
    """The names of the layouts that the corpus's files have."""
    with sources_of(files) as sources:
        recipes = (source for source in sources if not holds_detections(PurePath(source.name)))
        return {sheet.layout.name for source in recipes for sheet in sheets_of(source, corpus)}


def _drafts(
    sources: Sequence[Source], corpus: Corpus, *, has_detections: bool
) -> Iterator[pl.DataFrame]:
    """Their `names` are an empty list where `det_ingrs.json` is to fill it, and otherwise null."""
    for source in sources:
        received = 0
        for sheet in sheets_of(source, corpus):
            is_detected = has_detections and sheet.layout is layouts.RECIPE1M
            for drafts in drafts_of(sheet, corpus):
                received += len(drafts)
                yield drafts.with_columns(names=pl.lit([] if is_detected else None, TEXTS))
        if not received:
            raise source.without_records()


def _in_batches(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    held: list[pl.DataFrame] = []
    for frame in frames:
        held.append(frame)
        while sum(map(len, held)) >= BATCH_SIZE:
            rows = pl.concat(held)
            yield rows.head(BATCH_SIZE).rechunk()
            held = [rows.slice(BATCH_SIZE)]
    if any(map(len, held)):
        yield pl.concat(held, rechunk=True)


def _named(drafts: pl.DataFrame, detected: DetectedNames | None) -> tuple[pl.DataFrame, int]:
    tidied = _tidied(drafts)
    return detected.fill(tidied) if detected else tidied, len(drafts)


def _tidied(drafts: pl.DataFrame) -> pl.DataFrame:
    return drafts.with_columns(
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
