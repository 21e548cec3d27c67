"""Opens a file of any format as sheets of records, and finds each sheet's layout."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from recipedata.files import delimited, documents, formats
from recipedata.files.records import RecordError, Row
from recipedata.files.streams import Source
from recipedata.settings import Corpus
from recipedata.sources import layouts, schema_org
from recipedata.sources.drafts import as_row
from recipedata.sources.layouts import Sheet

SAMPLE = 1_000
"""How many of a JSON file's records tell its layout."""


def sheets_of(source: Source, corpus: Corpus) -> Iterator[Sheet]:
    match formats.format_of(source, corpus.encoding):
        case "parquet":
            yield _parquet(source, corpus)
        case "workbook":
            yield from _workbook(source, corpus)
        case "delimited":
            check = partial(layouts.unreadable, corpus=corpus)
            head, rows = delimited.read_delimited(source, check, corpus.encoding, corpus.delimiter)
            yield Sheet(source.name, layouts.layout_of(head), rows)
        case shape:
            yield _json(source, corpus, shape)


def _parquet(source: Source, corpus: Corpus) -> Sheet:
    file = formats.open_parquet(source)
    fields = file.schema_arrow.names
    if problem := layouts.unreadable(fields, corpus):
        raise source.error(problem)
    layout = layouts.layout_of(fields)
    wanted = set(chain(*layouts.columns_of(fields, layout, corpus).values()))
    return Sheet(source.name, layout, formats.parquet_rows(file, sorted(wanted), source))


def _workbook(source: Source, corpus: Corpus) -> Iterator[Sheet]:
    """Every sheet that has a recipe table's header."""
    check = partial(layouts.unreadable, corpus=corpus)
    passed_over: list[delimited.Cells] = []
    found = False
    for name, grid in formats.read_workbook(source).items():
        cells = grid.fill_null("").rows()
        start = delimited.header_index(cells[: delimited.ROWS_ABOVE_HEADER + 1], check)
        if start is None:
            passed_over += cells[:5]
            continue
        rows = delimited.rows_under(cells[start], cells[start + 1 :], source)
        label = f"{source.name}/{name}" if found else source.name
        found = True
        yield Sheet(label, layouts.layout_of(cells[start]), rows)
    if not found:
        raise source.error(delimited.no_header(passed_over, check))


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
