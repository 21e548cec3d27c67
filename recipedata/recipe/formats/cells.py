"""Reads a field's value as text or a list, however its writer spelled it."""

import ast
import re
import warnings
from contextlib import suppress
from typing import Any

import msgspec
from ftfy.fixes import fix_surrogates

from recipedata.files.records import RecordError
from recipedata.recipe.formats.breaks import broken, broken_item
from recipedata.recipe.formats.drafts import Reason
from recipedata.recipe.formats.nesting import flattened, text_of

__all__ = ["is_literal", "lines_of", "steps_of", "tags_of", "text_of", "texts_of"]

# Possessive throughout, so that no cell makes the matcher backtrack.
_STRING = r"""'[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+\""""
_ITEMS = rf"\s*+(?:(?:{_STRING}|NA|None|null|nan)(?:\s*+,\s*+|\s++|(?=[\])}}])))*+"
_LITERAL = re.compile(
    rf"\[{_ITEMS}\]|c?\({_ITEMS}\)|\{{{_ITEMS}\}}|character\(0\)|set\(\)", re.DOTALL
)
_OPENS_A_LIST = re.compile(r"""c\(|\[\s*+(?:['"\[{]|[^\]]*+\]?$)|[({]\s*+['"]""")
_QUOTED = re.compile(_STRING, re.DOTALL)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)")
_ESCAPED = dict(zip("abfnrtv\\/'\"", "\a\b\f\n\r\t\v\\/'\"", strict=True))


def lines_of(value: Any, separators: str = "|;") -> list[str]:
    """All the text under a record's ingredients, a line at a time."""
    return [line for text in texts_of(value, separators) for line in broken_item(text)]


def steps_of(value: Any) -> list[str]:
    """All the text under a record's steps, a step at a time."""
    return [line for text in texts_of(value, "|", steps=True) for line in broken_item(text)]


def tags_of(value: Any) -> list[str]:
    """Of a tag that is an object, only the name counts."""
    if isinstance(value, str):
        return texts_of(value, "|;,")
    tags = value if isinstance(value, list) else [value]
    if not any(isinstance(tag, dict) for tag in tags):
        return flattened(tags)
    return flattened([_tag(tag) if isinstance(tag, dict) else tag for tag in tags])


def texts_of(value: Any, separators: str = "", *, steps: bool = False) -> list[str]:
    """The items of a list, or of a cell that spells one. An item may hold line breaks.

    Plain text has an item on each line or, if it is one line, between the first of
    `separators` that it has.
    """
    if not isinstance(value, str):
        return flattened(value, steps=steps)
    cell = value.strip()
    if (items := _literal(cell, steps)) is not None:
        return items
    parts = broken(cell)
    if len(parts) == 1:
        parts = next((parts[0].split(mark) for mark in separators if mark in parts[0]), parts)
    return [part for part in parts if part.strip()]


def is_literal(cell: str) -> bool:
    return bool(_OPENS_A_LIST.match(cell.strip()))


def _tag(tag: dict[str, Any]) -> Any:
    """`{"name": "vegan", "slug": ...}`, or `{"vegan": true, "quick": false}`."""
    if all(isinstance(value, bool) for value in tag.values()):
        return [name for name, applies in tag.items() if applies]
    return next((tag[key] for key in ("name", "text", "label", "title") if key in tag), tag)


def _literal(cell: str, steps: bool) -> list[str] | None:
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
    return list(map(fix_surrogates, flattened(_structure(cell), steps=steps)))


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
