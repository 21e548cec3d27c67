"""Reads a corpus in batches. Every source record comes out once: as a recipe or as a reject."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path, PurePath
from typing import NamedTuple

import polars as pl

from recipedata.dataset.schemas.build import DETECTIONS, RECORDS
from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.settings.corpora import Part
from recipedata.dataset.sources import checks
from recipedata.dataset.sources.detections import DetectedNames
from recipedata.dataset.sources.drafting import drafts_of
from recipedata.dataset.sources.files import RECIPE1M_ACCESS, holds_detections, sources_of
from recipedata.dataset.sources.ids import Ids
from recipedata.dataset.sources.sheets import NoLayoutError, holds_no_recipe, lacking, sheets_of
from recipedata.dataset.sources.unread import Unread
from recipedata.engine.settings import Corpus
from recipedata.errors import RecipeDataError
from recipedata.files.records import RecordError
from recipedata.files.repair import repaired
from recipedata.files.streams import Source
from recipedata.food.nutrients import NUTRIENTS
from recipedata.recipe.formats import layouts
from recipedata.recipe.formats.layouts import Sheet
from recipedata.tables.declaration import PARTITIONS, TEXTS
from recipedata.tables.running import ahead

BATCH_SIZE = 25_000
POOL_SIZE = 200  # No more, as a record may have a photograph in it.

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


def read_corpus(
    files: Sequence[Path],
    corpus: Corpus,
    unread: list[Unread] | None = None,
    *,
    lenient: bool = False,
) -> Iterator[Batch]:
    """The recipes of `files`, as `files.locate` lists them. What is left out goes to `unread`.

    For recipes that are only compared, `lenient` accepts any partition, and an id that repeats.
    """
    unread = [] if unread is None else unread
    with sources_of(files, unread) as sources:
        yield from read_sources(sources, corpus, unread, lenient=lenient)


def read_parts(
    parts: Iterable[tuple[Part, Sequence[Path]]], unread: list[Unread] | None = None
) -> Iterator[Batch]:
    """The recipes of each source's files in turn, under the corpus's names for them."""
    for part, files in parts:
        named = (pl.lit(part.id_prefix) + pl.col("id")).alias("id")
        placed = (pl.lit(part.file_prefix) + pl.col("file")).alias("file")
        source = pl.lit(part.name) if part.name else pl.col("source")
        for records, rejects, detections, received in read_corpus(files, part.settings, unread):
            yield Batch(
                records.with_columns(named, placed, source=source),
                rejects.with_columns(named, placed),
                detections.with_columns(named, placed),
                received,
            )


def read_sources(
    sources: Sequence[Source], corpus: Corpus, unread: list[Unread], *, lenient: bool = False
) -> Iterator[Batch]:
    beside = [source for source in sources if holds_detections(PurePath(source.name))]
    if len(beside) == len(sources):
        raise RecipeDataError(f"{beside[0].name} has no layer1.json beside it. {RECIPE1M_ACCESS}")
    detected = DetectedNames(beside, corpus.encoding) if beside else None
    ids, partition = Ids(may_repeat=lenient), pl.col("partition")
    known = pl.when(partition.is_in(PARTITIONS) | (not lenient)).then(partition)
    sheets = _sheets(sources, corpus, unread)
    # Parsing, looking up names, and checking and writing each have a thread, and a batch.
    batches = ahead(_in_batches(_drafts(sheets, corpus, has_detections=bool(beside))))
    for drafts, received in ahead(_named(drafts, detected) for drafts in batches):
        yield _batch(drafts.with_columns(known), received, ids)
    if detected:
        detected.finish()


def _sheets(sources: Sequence[Source], corpus: Corpus, unread: list[Unread]) -> Iterator[Sheet]:
    """The sheets that have records. The `rows` of one with a single record are a list.

    Among the files of a folder or an archive, one with neither ingredients nor steps is passed
    over, and a single record that lacks a field is a reject.
    """
    named = {PurePath(path).name for path in corpus.paths}
    recipes = [source for source in sources if not holds_detections(PurePath(source.name))]
    refusal, found = None, False
    for source in recipes:
        try:
            sheets = filter(None, map(_with_records, sheets_of(source, corpus, unread)))
            if (first := next(sheets, None)) is None:
                raise source.without_records()
            yield from chain([first], sheets)
        except NoLayoutError as error:
            if len(recipes) == 1 or (not source.member and source.path.name in named):
                raise
            if holds_no_recipe(error.missing):
                refusal = refusal or error
                unread.append(Unread(source.name, lacking(error.missing)))
            elif error.is_one_record and error.missing:
                reject = RecordError(f"no_{error.missing[0]}", f"It {error.problem}")
                found = True
                yield Sheet(source.name, layouts.PLAIN, [reject])
            else:
                raise
        else:
            found = True
    if refusal and not found:
        raise refusal


def _with_records(sheet: Sheet) -> Sheet | None:
    rows = iter(sheet.rows)
    if not (first := list(islice(rows, 2))):
        return None
    return sheet._replace(rows=first if len(first) == 1 else chain(first, rows))


def _drafts(
    sheets: Iterable[Sheet], corpus: Corpus, *, has_detections: bool
) -> Iterator[pl.DataFrame]:
    """Their `names` are an empty list where `det_ingrs.json` is to fill it, and otherwise null."""
    for (layout, is_single), alike in groupby(
        sheets, lambda s: (s.layout, isinstance(s.rows, list))
    ):
        is_detected = has_detections and layout is layouts.RECIPE1M
        if is_single:
            frames: Iterable[pl.DataFrame] = _pooled(alike, corpus)
        else:
            frames = (frame for sheet in alike for frame in drafts_of(sheet, corpus))
        for drafts in frames:
            names = pl.lit([] if is_detected else None, TEXTS)
            yield drafts.with_columns(names=names, layout=pl.lit(layout.code))


def _pooled(sheets: Iterator[Sheet], corpus: Corpus) -> Iterator[pl.DataFrame]:
    """Drafts sheets of one record together, as making a frame costs more than reading a file."""
    while run := list(islice(sheets, POOL_SIZE)):
        name = run[0].name + (" (or a file after it)" if len(run) > 1 else "")
        pool = run[0]._replace(name=name, rows=[row for sheet in run for row in sheet.rows])
        yield pl.concat(drafts_of(pool, corpus)).with_columns(
            file=pl.Series([sheet.name for sheet in run]), position=pl.lit(1, pl.UInt32)
        )


def _in_batches(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    held: list[pl.DataFrame] = []
    count = 0
    for frame in frames:
        held.append(frame)
        count += len(frame)
        while count >= BATCH_SIZE:
            rows = pl.concat(held)
            yield rows.head(BATCH_SIZE).rechunk()
            held, count = [rows.slice(BATCH_SIZE)], count - BATCH_SIZE
    if count:
        yield pl.concat(held, rechunk=True)


def _named(drafts: pl.DataFrame, detected: DetectedNames | None) -> tuple[pl.DataFrame, int]:
    tidied = _tidied(drafts)
    return detected.fill(tidied) if detected else tidied, len(drafts)


def _tidied(drafts: pl.DataFrame) -> pl.DataFrame:
    return drafts.with_columns(
        pl.when(pl.any_horizontal(pl.col(NUTRIENTS).is_not_null())).then("nutrition_basis"),
        pl.col("id", "url").str.strip_chars().replace("", None),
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
        records=RECORDS.conform(ids.assign(judged.filter(~rejected).with_columns(source="layout"))),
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
