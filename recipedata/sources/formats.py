"""Tells a file's format by its content, and opens it as sheets of records."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

import fastexcel
import pyarrow as pa
import pyarrow.parquet as pq

from recipedata.settings import Corpus
from recipedata.sources import delimited, documents, layouts, schema_org
from recipedata.sources.drafts import RecordError, Row, as_row
from recipedata.sources.files import plain_name
from recipedata.sources.layouts import Sheet
from recipedata.sources.streams import Source, zip_contents

SAMPLE = 1_000
"""How many of a JSON file's records tell its layout."""

_ZIP, _OLD_EXCEL, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_IMPOSTORS = {
    (b"version https://git-lfs",): "is a Git LFS pointer, not the data. Run `git lfs pull`.",
    (b"<!doctype html", b"<html"): "is a web page, not the data. Sign in and download it again.",
    (b"bzh9", b"\xfd7zxz", b"7z\xbc\xaf", b"(\xb5/\xfd", b"rar!"): (
        "is packed with neither gzip nor zip. Unpack it first."
    ),
}


def sheets_of(source: Source, corpus: Corpus) -> Iterator[Sheet]:
    head = source.head(512)
    for signatures, problem in _IMPOSTORS.items():
        if head.lstrip().lower().startswith(signatures):
            raise source.error(problem)
    if head[257:263] in (b"ustar\0", b"ustar "):
        raise source.error("is a tar archive. Unpack it first.")
    if head.startswith(_PARQUET):
        yield _parquet(source, corpus)
    elif head.startswith((_ZIP, _OLD_EXCEL)):
        if head.startswith(_ZIP):
            zip_contents(source)
        yield from _workbook(source, corpus)
    else:
        shape = documents.shape_of(source, corpus.encoding)
        name = plain_name(PurePath(source.name))
        if shape and not name.endswith((".csv", ".tsv")):
            yield _json(source, corpus, shape)
        elif name.endswith((".json", ".jsonl", ".ndjson", ".jsonld")):
            raise source.error("is not JSON. Remove whatever stands before its first [ or {.")
        else:
            objection = partial(layouts.unreadable, corpus=corpus)
            header, rows = delimited.read_delimited(
                source, objection, corpus.encoding, corpus.delimiter
            )
            yield Sheet(source.name, layouts.layout_of(header), rows)


def _parquet(source: Source, corpus: Corpus) -> Sheet:
    def rows(columns: list[str]) -> Iterator[Row]:
        with file:
            try:
                for batch in file.iter_batches(1_000, columns=columns):
                    yield from batch.to_pylist()
            except (pa.ArrowException, OSError, UnicodeError) as error:
                raise source.damaged(error) from error

    with source.open() as stream:
        # Parquet is read by jumping about, and in an archive each jump back unpacks it again.
        packed = source.member or source.path.suffix.lower() == ".gz"
        content = pa.BufferReader(stream.read()) if packed else source.path
    try:
        file = pq.ParquetFile(content)
    except (pa.ArrowException, OSError) as error:
        raise source.damaged("it lacks the footer of a Parquet file") from error
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    source.check_expansion(sum(group.total_byte_size for group in groups))
    fields = file.schema_arrow.names
    if problem := layouts.unreadable(fields, corpus):
        raise source.error(problem)
    layout = layouts.layout_of(fields)
    wanted = set(chain(*layouts.columns_of(fields, layout, corpus).values()))
    return Sheet(source.name, layout, rows(sorted(wanted)))


def _workbook(source: Source, corpus: Corpus) -> Iterator[Sheet]:
    """Every sheet that has a recipe table's header."""
    with source.open() as stream:
        try:
            book = fastexcel.read_excel(stream.read())
            grids = {
                name: book.load_sheet(name, header_row=None, dtypes="string").to_polars()
                for name in book.sheet_names
            }
        except fastexcel.FastExcelError as error:
            raise source.error(
                "is damaged, has a password or is no workbook. Save it again as .xlsx or, if it "
                "is an archive, end its name in .zip."
            ) from error
    objection = partial(layouts.unreadable, corpus=corpus)
    passed_over: list[delimited.Cells] = []
    found = False
    for name, grid in grids.items():
        cells = grid.fill_null("").rows()
        start = delimited.header_index(cells[: delimited.ROWS_ABOVE_HEADER + 1], objection)
        if start is None:
            passed_over += cells[:5]
            continue
        rows = delimited.rows_under(cells[start], cells[start + 1 :], source)
        label = f"{source.name}/{name}" if found else source.name
        found = True
        yield Sheet(label, layouts.layout_of(cells[start]), rows)
    if not found:
        raise source.error(delimited.no_header(passed_over, objection))


def _json(source: Source, corpus: Corpus, shape: str) -> Sheet:
    unparsed: Iterator[bytes] = iter(())
    if shape == "object":
        (document,) = documents.read_values(source, corpus.encoding, shape)
        values = list(_unwrapped(document, corpus))
    else:
        unparsed = documents.read_unparsed(source, corpus.encoding, shape)
        values = list(map(documents.decoded, islice(unparsed, SAMPLE)))
    sample = values[:SAMPLE]
    if any(map(schema_org.is_linked_data, sample)):
        blocks = chain(values, map(documents.decoded, unparsed))
        recipes = schema_org.recipes_in(blocks, one_page=shape != "lines")
        return Sheet(source.name, layouts.SCHEMA_ORG, recipes)
    fields = dict.fromkeys(key for value in sample if isinstance(value, dict) for key in value)
    if sample and isinstance(sample[0], RecordError) and not fields:
        raise source.error(f"has no readable record. The first: {sample[0].detail}")
    if sample and (problem := layouts.unreadable(fields, corpus)):
        raise source.error(problem)
    return Sheet(source.name, layouts.layout_of(fields), map(as_row, values), unparsed)


def _unwrapped(document: Row, corpus: Corpus) -> Iterable[Any]:
    """The records of one object: itself, those in its lists, or its values under their ids."""

    def is_recipe(value: Any) -> bool:
        return isinstance(value, dict) and (
            schema_org.is_linked_data(value) or not layouts.unreadable(value, corpus)
        )

    if is_recipe(document):
        return [document]
    lists = [value for value in document.values() if isinstance(value, list)]
    if records := [r for found in lists if any(map(is_recipe, found[:SAMPLE])) for r in found]:
        return records
    if any(map(is_recipe, islice(document.values(), SAMPLE))):
        return [{"id": id_, **r} if isinstance(r, dict) else r for id_, r in document.items()]
    # None is a recipe, so the error had best list the fields of what look like records.
    return next((found for found in lists if found and isinstance(found[0], dict)), [document])
