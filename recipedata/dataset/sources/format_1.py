"""Reads a source's text as it was read for releases of format 1, so that `fill` can restore it.

Format 1 did not split a list's items at line breaks or HTML, and it left out the names of groups.
Stored releases depend on these rules: do not improve them.
"""

import ast
import html
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
import polars as pl
from ftfy.fixes import fix_surrogates

from recipedata.dataset.settings.corpora import RecipeCorpus
from recipedata.engine.settings import Corpus
from recipedata.files import columnar, limits
from recipedata.files.documents import decoded
from recipedata.files.records import RecordError, Row
from recipedata.recipe.formats import cells
from recipedata.recipe.formats.drafts import Draft, Reason, as_row, frame_of
from recipedata.recipe.formats.layouts import Sheet, columns_of

# Where an object in a list keeps its parts or its wording, or the pieces of an ingredient line.
_CONTENT_KEYS = (
    *("itemListElement", "items", "ingredients", "steps"),
    *("text", "original", "raw", "line", "step", "instruction"),
)
_NAME_KEYS = ("name", "ingredient", "item", "food", "description")
_AMOUNT_KEYS = ("quantity", "amount", "value", "unit", "unitText")
_R_VECTOR = re.compile(r'(?s)"(?:[^"\\]|\\.)*+"|character\(0\)')
_HOLDERS = ("@graph", "mainEntity", "itemListElement", "item")
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z]\w*+(?:\s[^<>]*+|/)?>")


class Format1Corpus(RecipeCorpus):
    """A corpus with these settings is read by this module's rules."""


def drafts_of(sheet: Sheet, corpus: Corpus) -> Iterator[pl.DataFrame]:
    """A draft for each of the sheet's records, with only its id, partition and text."""
    for rows in (sheet.rows, (as_row(decoded(record)) for record in sheet.unparsed)):
        for run in columnar.runs(rows):
            yield frame_of([_draft(row, sheet, corpus) for row in run])


def linked_recipes(node: Any, depth: int = limits.NESTING) -> Iterator[Row | RecordError]:
    """A record for each schema.org recipe in a block of JSON-LD."""
    if isinstance(node, dict):
        if re.search(r"\brecipe\b", str(node.get("@type")), re.IGNORECASE):
            yield _linked_recipe(node)
            return
        node = [node[key] for key in _HOLDERS if key in node]
    if isinstance(node, list) and depth:
        for child in node:
            yield from linked_recipes(child, depth - 1)


def _draft(row: Row | RecordError, sheet: Sheet, corpus: Corpus) -> Draft:
    draft = Draft(sheet.name, complete=sheet.layout.complete, nutrition_basis=sheet.layout.basis)
    try:
        if isinstance(row, RecordError):
            raise row
        columns = columns_of(row, sheet.layout, corpus.columns)
        values = {ours: row[theirs[0]] for ours, theirs in columns.items()}
        for name in ("id", "address", "title", "partition"):
            setattr(draft, name, cells.text_of(values.get(name)))
        draft.lines = _texts(values.get("ingredients"), corpus.ingredient_separator or "|;")
        draft.steps = _texts(values.get("steps"), "|")
    except RecordError as error:
        draft.reason, draft.detail = error.reason, error.detail
    return draft


def _texts(value: Any, separators: str = "") -> list[str]:
    if not isinstance(value, str):
        return _flattened(value)
    if cells.is_literal(cell := value.strip()) or _R_VECTOR.fullmatch(cell):
        return _literal(cell)
    parts = cell.splitlines()
    if len(parts) == 1:
        parts = next((cell.split(mark) for mark in separators if mark in cell), parts)
    return [part for part in parts if part.strip()]


def _literal(cell: str) -> list[str]:
    """The items of a list written as Python, JSON or R. Lists of strings are read as today."""
    for parse in (msgspec.json.decode, ast.literal_eval) if "{" in cell else ():
        faults = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError)
        with suppress(msgspec.DecodeError, *faults), warnings.catch_warnings(action="ignore"):
            value = parse(cell)
            if isinstance(value, dict) or not all(isinstance(one, str | None) for one in value):
                return list(map(fix_surrogates, _flattened(value)))
    return cells.texts_of(cell)


def _flattened(value: Any, depth: int = limits.NESTING) -> list[str]:
    if not isinstance(value, list | dict):
        return [] if (text := cells.text_of(value)) is None else [text]
    if depth <= 0:
        raise RecordError(Reason.TOO_DEEP, "is nested too deeply")
    if isinstance(value, list):
        return [text for item in value for text in _flattened(item, depth - 1)]
    for key in _CONTENT_KEYS:
        if value.get(key) and not isinstance(value[key], int):
            return _flattened(value[key], depth - 1)
    for key in _NAME_KEYS:
        if value.get(key):
            pieces = [value.get(piece) for piece in (*_AMOUNT_KEYS, key)]
            return [" ".join(filter(None, _flattened(pieces, depth - 1)))]
    if value.keys() & {*_CONTENT_KEYS, *_NAME_KEYS}:
        return [""]
    raise RecordError(Reason.WRONG_TYPE, "holds an object with no `text` or `name`")


def _linked_recipe(node: Row) -> Row | RecordError:
    addresses: Iterable[Any] = (node.get(key) for key in ("url", "@id", "mainEntityOfPage"))
    lines = node.get("recipeIngredient") or node.get("ingredients")
    try:
        return node | {
            "address": next((a for a in addresses if str(a).startswith("http")), None),
            "name": " ".join(_without_markup([node.get("name") or node.get("headline")])),
            "recipeIngredient": _without_markup(lines),
            "recipeInstructions": _without_markup(node.get("recipeInstructions")),
        }
    except RecordError as error:
        return error


def _without_markup(value: Any) -> list[str]:
    texts = [value] if isinstance(value, str) else _flattened(value)
    plain = [_TAG.sub("", _BREAK.sub("\n", html.unescape(t) if "&lt;" in t else t)) for t in texts]
    if isinstance(value, str):
        return [line for line in plain[0].splitlines() if line.strip()]
    return [" ".join(text.split()) for text in plain]
