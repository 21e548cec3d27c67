"""Reads wikiHow's layouts. Their fields tell them apart, as a recipe file's do."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from recipedata.dataset.sources.files import sources_of
from recipedata.engine.settings import Corpus
from recipedata.errors import RecipeDataError
from recipedata.files import delimited, documents
from recipedata.files.delimited import bare
from recipedata.files.formats import format_of
from recipedata.files.records import RecordError, Row
from recipedata.files.streams import Source, plain_name
from recipedata.recipe.formats import limits
from recipedata.recipe.formats.cells import text_of, texts_of
from recipedata.recipe.formats.drafts import Reason

_MARKS = {"catehierarchy", "categoryhierarchy", "headline", "methods", "parts", "result"}
# An icon, as wikiHow's pages embed it in a heading.
_ICON = re.compile(r'\{"smallUrl":"[^"]*","bigUrl":"([^"]*)"(?:[^"{}]|"(?:[^"\\]|\\.)*+")*+\}')
_FORMULA = re.compile(r"\{\\displaystyle[^{}]*\}")
# wikihowAll joins headings with commas, and numbers the methods of one title.
_JOINT = re.compile(r"""(?<=[.!?:;])["”’')]?\s*,\s*|\s,\s*|,\s*\n""")
_METHOD_NUMBER = re.compile(r"""(?<=[a-z)?!"'”’])\d{1,2}$""")


class Step(NamedTuple):
    text: str
    images: list[str]


class Section(NamedTuple):
    """A method, a part, or with no name the steps that stand straight under the title."""

    level: str
    name: str
    steps: list[Step]


class Page(NamedTuple):
    """What one record says of an article. Some layouts spread an article over many."""

    title: str
    sections: list[Section]
    category: list[str]
    url: str | None


class Needs(NamedTuple):
    """A list that stands beside an article."""

    title: str
    text: str


def holds_articles(files: Sequence[Path]) -> bool:
    """Whether any of the files is in a layout of wikiHow's. A build says what cannot be read."""
    corpus = Corpus(path=tuple(map(str, files)))
    with suppress(RecipeDataError), sources_of(files) as sources:
        return any(records_of(source, corpus) is not None for source in sources)
    return False


def records_of(source: Source, corpus: Corpus) -> Iterator[Row | RecordError] | None:
    """The source's records under folded field names, or None if it is in no wikiHow layout."""
    rows: Iterator[Any]
    if (shape := format_of(source, corpus.encoding)) in ("parquet", "workbook"):
        return None
    if shape != "delimited":
        values = documents.read_values(source, corpus.encoding, shape)
        sample = list(islice(values, 100))
        if _header_problem([key for value in sample if isinstance(value, dict) for key in value]):
            return None
        rows = chain(sample, values)
    else:
        try:
            _, rows = delimited.read_delimited(
                source, _header_problem, corpus.encoding, corpus.delimiter
            )
        except RecipeDataError:
            return None  # The recipe reader says what is wrong with it.
    return map(_folded, rows)


def links_of(source: Source, corpus: Corpus) -> dict[str, str] | None:
    """Zhou et al.'s map from a step to the article that it links to, if that is what it is."""
    if not plain_name(PurePath(source.name)).endswith(".json"):
        return None
    if documents.shape_of(source, corpus.encoding) != "object":
        return None
    links: dict[str, Any] = next(documents.read_values(source, corpus.encoding, "object"))
    is_map = all(isinstance(goal, str) for goal in links.values())
    return links if is_map and any(" " in step for step in links) else None


def _header_problem(fields: Iterable[str]) -> str | None:
    names = set(map(bare, fields))
    is_recipe = any("ingredient" in name for name in names)
    return None if "title" in names and names & _MARKS and not is_recipe else "is not wikiHow's."


def _folded(value: Any) -> Row | RecordError:
    if isinstance(value, dict):
        return {bare(name): cell for name, cell in value.items()}
    if isinstance(value, RecordError):
        return value
    return RecordError(Reason.MALFORMED_RECORD, "It is not a JSON object.")


def page_of(row: Row) -> Page | Needs:
    """Raises a `RecordError` for a record that cannot be used."""
    title = _text(row, "title")
    if not title:
        raise RecordError(Reason.NO_TITLE, "It has no title.")
    if len(title) > limits.TITLE_CHARACTERS:
        raise RecordError(Reason.TITLE_TOO_LONG, "Its title is longer than the limit.")
    if "result" in row:
        return Needs(title, _text(row, "result"))
    if "headline" in row:
        title = _METHOD_NUMBER.sub("", title)
        label = " ".join(_text(row, "sectionlabel").split())
        steps = _steps(_JOINT.split(_text(row, "headline")))
        sections = [Section("method", "" if label == "Steps" else label, steps)]
    else:
        sections = [Section("method", _text(row, "method"), _steps(row.get("steps")))]
        sections += [
            Section(level, _text(section, "name"), _steps(section.get("steps")))
            for level in ("method", "part")
            for section in _objects(row, f"{level}s")
        ]
    steps = [step for section in sections for step in section.steps]
    if not steps:
        raise RecordError(Reason.NO_STEPS, "It has no steps.")
    if len(steps) > limits.STEPS:
        raise RecordError(Reason.TOO_MANY_STEPS, f"It has more than {limits.STEPS:,} steps.")
    category = texts_of(row.get("catehierarchy") or row.get("categoryhierarchy"), ">")
    sections = [section for section in sections if section.steps]
    return Page(title, sections, [name.strip() for name in category], _text(row, "url") or None)


def unnumbered(title: str, titles: Container[str]) -> str:
    """Removes a method's number after a capital or a digit, where the file's `titles` show one.

    "Job at UPS6" and "Windows 83" have one, and "Reset a PS4" and "Windows 10" have none.
    """
    for digits in (2, 1):
        stem, number = title[:-digits], title[-digits:]
        if not (number.isascii() and number.isdigit() and stem[-1:].strip()):
            continue
        others = {n for n in range(10) if f"{stem}{n}" in titles}
        is_counted = (
            {1, 2} <= others and 0 not in others and (digits == 1 or not stem[-1].isdigit())
        )
        has_sibling = digits == 1 and (len(others) > 1 or stem in titles)
        if is_counted or (has_sibling and re.search("[A-Z]{3}$", stem)):
            return stem
    return title


def _text(row: Row, field: str) -> str:
    try:
        return (text_of(row.get(field)) or "").strip()
    except RecordError as error:
        raise RecordError(error.reason, f"Its {field} {error.detail}.") from error


def _objects(row: Row, field: str) -> list[Row]:
    found = row.get(field) or []
    if isinstance(found, list) and all(isinstance(item, dict) for item in found):
        return found
    raise RecordError(Reason.WRONG_TYPE, f"Its {field} are not a list of objects.")


def _steps(given: Any) -> list[Step]:
    steps = []
    for item in given if isinstance(given, list) else texts_of(given):
        row = item if isinstance(item, dict) else {"headline": item}
        text = _text(row, "headline")
        if len(text) > limits.STEP_CHARACTERS:
            raise RecordError(Reason.STEP_TOO_LONG, "One of its steps is longer than the limit.")
        images = [address.replace("\\/", "/") for address in _ICON.findall(text)]
        images += texts_of(row.get("img") or row.get("image"))
        text = " ".join(_FORMULA.sub("", _ICON.sub(" ", text)).split()).strip(", ")
        if any(map(str.isalpha, text)):
            steps.append(Step(text, images))
    return steps
