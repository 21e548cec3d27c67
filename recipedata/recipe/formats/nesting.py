"""Flattens nested lists and objects into ingredient lines or steps, and leaves out no text.

An object is a group, an item, or a map from names to either. `nesting.toml` says what the usual
keys hold.
"""

import math
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from recipedata.files.delimited import bare, folded
from recipedata.files.limits import NESTING
from recipedata.files.records import RecordError, Row
from recipedata.recipe.formats import limits
from recipedata.recipe.formats.breaks import AMOUNT, MEASURED, broken, heading
from recipedata.recipe.formats.drafts import Reason

_KEYS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ROLES = {bare(key): role for role, keys in _KEYS.items() for key in keys.split()}

_WORDING = ("text", "name", "heading")

_STRINGS = list[str]
_ADDRESS = re.compile(r"(?:https?://|data:|[.#]{0,2}/)\S*+|\S+\.(?:jpe?g|png|gif|webp|mp4|html?)")
_TYPE = re.compile(r"(?i)howto\w+|listitem|ingredient|item|step|text|group|section|head(?:er|ing)")
_NUMBERING = re.compile(r"(?i)(?:step|ingredient|item|line)?[\s_#-]*+\d++[.:)]?")
_WORD = re.compile(r"[^\W_]+")


def text_of(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        # Parquet and spreadsheets turn the id 38 into 38.0.
        return str(int(value) if value == int(value) else value)
    raise RecordError(Reason.WRONG_TYPE, f"holds a {type(value).__name__} where text belongs")


def flattened(value: Any, *, steps: bool = False, depth: int = NESTING) -> list[str]:
    """Every text under the value, as ingredient lines or as `steps`."""
    if not isinstance(value, list | tuple | dict):
        return [] if (text := text_of(value)) is None else [text]
    if depth <= 0:
        raise RecordError(Reason.TOO_DEEP, f"is nested more than {NESTING} deep")
    if isinstance(value, dict):
        return _Object(value, steps, depth - 1).texts()
    try:
        # Nearly every list holds strings, or Recipe1M's {"text": ...}.
        wrapped = value and type(value[0]) is dict and sum(map(len, value)) == len(value)
        return msgspec.convert([item["text"] for item in value] if wrapped else value, _STRINGS)
    except (TypeError, LookupError, msgspec.ValidationError):
        pass
    texts: list[str] = []
    group = None
    for item in _in_order(value):
        own = flattened(item, steps=steps, depth=depth - 1)
        # Each item may name the group that it is in.
        is_repeat = len(own) > 1 and own[0] == group
        group = own[0] if own and own[0].endswith(":") else group
        texts += own[is_repeat:]
    return texts


def _in_order(items: Iterable[Any]) -> Iterable[Any]:
    """By their positions, if each has its own."""
    placed = {}
    for item in items:
        keys = item if isinstance(item, dict) else ()
        place = next((str(item[key]) for key in keys if _role(key) == "position"), "")
        if not re.fullmatch(r"\d{1,9}(\.0)?", place) or float(place) in placed:
            return items
        placed[float(place)] = item
    return [placed[place] for place in sorted(placed)]


@lru_cache(maxsize=4096)
def _role(key: Any) -> str:
    name = str(key)
    if name.startswith("@") and name not in ("@value", "@list", "@set"):
        return "bookkeeping"
    if folded(name).rpartition("_")[2] == "id":
        return "bookkeeping"
    return "text" if name == "@value" else _ROLES.get(bare(name), "other")


def _says_nothing(key: str, role: str, value: Any) -> bool:
    if role == "bookkeeping" or value is None or value is False or value in ([], {}):
        return True
    if role == "address" and isinstance(value, list | dict):
        return True
    if not isinstance(value, str):
        return role == "position" and isinstance(value, int | float)
    if key == "type":
        return bool(_TYPE.fullmatch(value))
    is_numbering = role == "position" and _NUMBERING.fullmatch(value)
    return bool(is_numbering or not value.strip() or _ADDRESS.fullmatch(value[:500]))


def _has_list(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(one, list | tuple) for one in inner)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _is_within(piece: str, words: set[str]) -> bool:
    """Whether each of the piece's words is among these, in the singular or the plural."""
    return all(
        not words.isdisjoint((word, f"{word}s", f"{word}es", word.removesuffix("s")))
        for word in _words(piece)
    )


def _joined(pieces: Iterable[str]) -> str:
    kept: list[str] = []
    words: set[str] = set()
    for piece in pieces:
        if not _is_within(piece, words):
            kept.append(piece)
            words |= _words(piece)
    return ", ".join(kept)


class _Object:
    def __init__(self, item: Row, steps: bool, depth: int) -> None:
        if len(item) > limits.STEPS:
            raise RecordError(Reason.TOO_MANY_LINES, f"has more than {limits.STEPS:,} keys")
        self._steps, self._depth = steps, depth
        self._is_heading = item.get("is_header") is True or item.get("type") in (
            "header",
            "heading",
        )
        # In a map of foods to amounts, a key is text even if it has no amount.
        self._is_map = all(
            _role(key) == "other" and not isinstance(value, list) for key, value in item.items()
        )
        self._fields = [
            (str(key), _role(key), value)
            for key, value in item.items()
            if (self._is_map and value in (None, "")) or not _says_nothing(key, _role(key), value)
        ]

    def texts(self) -> list[str]:
        roles = {role for _, role, _ in self._fields}
        if roles.isdisjoint((*_WORDING, "quantity", "unit")):
            return [text for field in self._fields for text in self._entry(*field)]
        return self._step() if self._steps else self._ingredient()

    def _under(self, value: Any) -> list[str]:
        texts = flattened(value, steps=self._steps, depth=self._depth)
        return [line.strip() for text in texts for line in broken(text) if line.strip()]

    def _entry(self, key: str, role: str, value: Any) -> list[str]:
        """A key that is text itself: `{"Base": [...]}`, `{"flour": "2 cups"}`, `{"salt": true}`."""
        if value is True:
            return [key] if self._is_map else []
        texts = self._under(value)
        if role != "other" or key.startswith("@") or _NUMBERING.fullmatch(key):
            return texts
        if not self._steps:
            if AMOUNT.fullmatch(amount := " ".join(texts)):
                return [f"{amount} {key}".strip()]
            is_nameless = isinstance(value, dict) and {"note", "quantity", "unit"}.issuperset(
                map(_role, value)
            )
            if len(texts) == 1 and (is_nameless or isinstance(value, str)):
                return [f"{heading(key)} {texts[0]}"]
        return [heading(key), *texts] if texts else []

    def _step(self) -> list[str]:
        titles: list[str] = []
        body: list[str] = []
        for key, role, value in self._fields:
            if isinstance(value, int | float):
                continue
            is_group = role == "other" and isinstance(value, list | dict)
            texts = self._entry(key, role, value) if is_group else self._under(value)
            if role in ("name", "heading") and isinstance(value, str):
                titles += (text for text in texts if not _NUMBERING.fullmatch(text))
            else:
                said = set(body)
                body += (text for text in texts if role == "parts" or text not in said)
        # Many sites repeat a step, or its start, as its name.
        whole = "".join(_WORD.findall(" ".join(body).casefold()))
        titles = [t for t in titles if not whole.startswith("".join(_WORD.findall(t.casefold())))]
        is_title = bool(body) or self._is_heading
        return [heading(t) if is_title and t[-1] not in ".!?" else t for t in titles] + body

    def _ingredient(self) -> list[str]:
        said: defaultdict[str, list[str]] = defaultdict(list)
        members: list[str] = []
        unclear = None
        for key, role, value in self._fields:
            if value is True:
                said["note"] += ["optional"] if "optional" in key.lower() else []
                continue
            texts = self._under(value)
            is_unknown = role in ("other", "address", "position")
            if role == "parts":
                members += texts
            elif _has_list(value) if is_unknown else role in _WORDING and len(texts) > 1:
                members += self._entry(key, role, value) if key[:1].isupper() else texts
                if not any(MEASURED.match(t) and not AMOUNT.fullmatch(t) for t in texts):
                    unclear = key
            elif not is_unknown:
                said[role] += texts
            elif texts and AMOUNT.fullmatch(texts[0]):
                said["note"] += [f"{texts[0]} {key}", *texts[1:]]
            else:
                said["other"] += texts
        headings = list(map(heading, said["heading"]))
        line = _line(said)
        if self._is_heading:
            return [*headings, heading(line), *members]
        names = said["name"] + said["text"]
        if not members or said["quantity"] or not names or MEASURED.match(line):
            return [*headings, *filter(None, [line]), *members]
        if unclear:
            raise RecordError(
                Reason.UNCLEAR_GROUP,
                f"has {names[0][:40]!r} with a list under {unclear[:40]!r}, so it may be a food or "
                "a group. Call the key `items` for a group's lines, or `notes` for a food's",
            )
        rest = chain(names[1:], said["unit"], said["note"], said["other"])
        return [*headings, heading(names[0]), *(t for t in rest if t != names[0]), *members]


def _line(said: defaultdict[str, list[str]]) -> str:
    """An item's amount, food and further text, with nothing said twice."""
    amount = " ".join(said["quantity"] + said["unit"]).removeprefix("0 ")
    # A text with an amount of its own is the line as it was written.
    written = [text for text in said["text"] if MEASURED.match(text)]
    if written:
        units = [text for text in said["quantity"] + said["unit"] if not AMOUNT.fullmatch(text)]
        return _joined(
            chain(written, said["name"], said["text"], units, said["note"], said["other"])
        )
    worded = _words(" ".join(said["text"]))
    names = [name for name in said["name"] if not _is_within(name, worded)]
    line = _joined(chain(names, said["text"], said["note"], said["other"]))
    return line if amount == "0" else f"{amount} {line}".strip()
