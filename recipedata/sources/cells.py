"""Reads a field's value as text, a list or a number, however its writer spelled it."""

import ast
import math
import re
import unicodedata
import warnings
from contextlib import suppress
from decimal import Decimal
from typing import Any

import msgspec
from ftfy.fixes import fix_surrogates

from recipedata.files import limits
from recipedata.files.records import RecordError
from recipedata.sources.drafts import Reason

# Possessive throughout, so that no cell makes the matcher backtrack.
_STRING = r"""'[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+\""""
_ITEMS = rf"\s*+(?:(?:{_STRING}|NA|None|null|nan)(?:\s*+,\s*+|\s++|(?=[\])}}])))*+"
_LITERAL = re.compile(
    rf"\[{_ITEMS}\]|c?\({_ITEMS}\)|\{{{_ITEMS}\}}|character\(0\)|set\(\)", re.DOTALL
)
_OPENS_A_LIST = re.compile(r"""c\(|\[\s*+(?:['"\[{]|[^\]]*+\]?$)|[({]\s*+['"]""")
_STRINGS = list[str]
_QUOTED = re.compile(_STRING, re.DOTALL)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)")
_ESCAPED = dict(zip("abfnrtv\\/'\"", "\a\b\f\n\r\t\v\\/'\"", strict=True))
_AMOUNT = re.compile(r"(\d[\d.,]*+|\.\d++)\s*+(?:(?:g|grams?|k?cal|(?:kilo)?calories?)\b.*)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")

# Where an object in a list keeps its parts, its wording, or the pieces of an ingredient line.
_PART_KEYS = ("itemListElement", "items", "ingredients", "steps")
_TEXT_KEYS = ("text", "original", "raw", "line", "step", "instruction")
_NAME_KEYS = ("name", "ingredient", "item", "food", "description")
_AMOUNT_KEYS = ("quantity", "amount", "value", "unit", "unitText")


def text_of(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        # Parquet and spreadsheets turn the id 38 into 38.0.
        return str(int(value) if value == int(value) else value)
    raise RecordError(Reason.WRONG_TYPE, f"holds a {type(value).__name__} where text belongs")


def texts_of(value: Any, separators: str = "") -> list[str]:
    """The items of a list, or of a cell that spells one.

    Plain text has an item on each line or, if it is one line, between the first of
    `separators` that it has.
    """
    if not isinstance(value, str):
        return _flattened(value, limits.NESTING)
    cell = value.strip()
    if (items := _literal(cell)) is not None:
        return items
    parts = cell.splitlines()
    if len(parts) == 1:
        parts = next((cell.split(mark) for mark in separators if mark in cell), parts)
    return [part for part in parts if part.strip()]


def is_literal(cell: str) -> bool:
    return bool(_OPENS_A_LIST.match(cell.strip()))


def number_of(value: Any, *, thousands: bool = False) -> float | None:
    """Grams or calories, or None for any other unit. `thousands` says what 1,250 means."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        typed = unicodedata.normalize("NFKC", value) if isinstance(value, str) else ""
        found = _AMOUNT.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3})", "", typed.strip().lower()))
        if not found:
            return None
        grouped = _GROUPED.fullmatch(digits := found[1])
        if grouped and (thousands or "." in digits):
            digits = digits.replace(",", "")
        elif "," in digits:
            digits = digits.replace(".", "").replace(",", ".")
        return number_of(digits) if digits != value else None
    return number if 0 <= number < math.inf else None


def _literal(cell: str) -> list[str] | None:
    """A list as Python, JSON, NumPy or R writes it, or None for plain text."""
    if cell.startswith("['") and cell.endswith("']") and "\\" not in cell:
        # Most of Food.com: a split is ten times quicker than the pattern.
        items = cell[2:-2].split("', '")
        if cell.count("'") == 2 * len(items):
            return items
    # R writes a vector of one as a bare string.
    if _LITERAL.fullmatch(cell) or (cell.startswith('"') and _QUOTED.fullmatch(cell)):
        return [_unescaped(item[1:-1]) for item in _QUOTED.findall(cell)]
    if not _OPENS_A_LIST.match(cell):
        return None
    return list(map(fix_surrogates, _flattened(_structure(cell), limits.NESTING)))


def _structure(cell: str) -> Any:
    """A list that holds more than strings, such as Recipe1M's after a trip through pandas."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(cell)
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise RecordError(
            Reason.MALFORMED_LIST, "starts as a list, but is cut short or wrongly quoted"
        ) from None


def _unescaped(item: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, escape[0])

    return fix_surrogates(_ESCAPE.sub(character, item)) if "\\" in item else item


def _flattened(value: Any, depth: int) -> list[str]:
    if depth <= 0 and isinstance(value, list | dict):
        raise RecordError(Reason.TOO_DEEP, f"is nested more than {limits.NESTING} deep")
    if isinstance(value, list):
        try:
            # Nearly every list holds strings, or Recipe1M's {"text": ...}.
            wrapped = value and type(value[0]) is dict and sum(map(len, value)) == len(value)
            plain = [item["text"] for item in value] if wrapped else value
            return msgspec.convert(plain, _STRINGS)
        except (TypeError, LookupError, msgspec.ValidationError):
            return [text for item in value for text in _flattened(item, depth - 1)]
    if isinstance(value, dict):
        return _described(value, depth)
    return [] if (text := text_of(value)) is None else [text]


def _described(item: dict[str, Any], depth: int) -> list[str]:
    for key in (*_PART_KEYS, *_TEXT_KEYS):
        if item.get(key) and not isinstance(item[key], int):  # "step": 1 only numbers it.
            return _flattened(item[key], depth - 1)
    for key in _NAME_KEYS:
        if item.get(key):
            pieces = [item.get(piece) for piece in (*_AMOUNT_KEYS, key)]
            return [" ".join(filter(None, _flattened(pieces, depth - 1)))]
    if item.keys() & {*_PART_KEYS, *_TEXT_KEYS, *_NAME_KEYS}:
        return [""]
    raise RecordError(Reason.WRONG_TYPE, "holds an object with no `text` or `name`")
