"""A diff for people to read: in a terminal, or as Markdown for release notes."""

import json
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from rapidfuzz.distance import Prefix

from recipedata.files.markdown import escaped
from recipedata.files.terminal import plain, table

Row = Mapping[str, Any]
Line = tuple[object, ...]

_WIDTH = 32


def changelog(diff: Mapping[str, Any], markdown: bool) -> str:
    show = escaped if markdown else plain
    parts = []
    for title, header, rows in (section for section in _sections(diff) if section[-1]):
        cells = [[f"{cell:,}" if type(cell) is int else show(cell) for cell in row] for row in rows]
        align = "".join(
            ">" if int in map(type, column) else "<" for column in zip(*rows, strict=True)
        )
        text = table(cells, header, align, "pipe" if markdown else "simple")
        parts.append(f"### {title}\n\n{text}" if markdown else f"{title}\n{text}")
    bump = f"**{diff['bump']}**" if markdown else diff["bump"]
    return "\n\n".join([*parts, f"Version bump: {bump} ({show('; '.join(diff['reasons']))})."])


def _sections(diff: Mapping[str, Any]) -> Iterator[tuple[str, tuple[str, ...], list[Line]]]:
    """Each table's title, header and rows."""
    configs = diff["details"].items()
    yield (
        "Rows",
        ("Config", "Old", "New", "Added", "Removed", "Changed"),
        [
            (
                name,
                *("–" if n is None else n for n in c["rows"].values()),
                *diff["configs"][name].values(),
            )
            for name, c in configs
        ],
    )
    yield (
        "Columns",
        ("Config", "Column", "Change"),
        [
            (name, column, change)
            for name, c in configs
            for change in ("added", "removed")
            for column in c[f"columns_{change}"]
        ],
    )
    yield (
        "Changed cells",
        ("Config", "Column", "Rows"),
        [(name, *column) for name, c in configs for column in c["changed_by_column"].items()],
    )
    yield (
        "Moved between splits",
        ("Config", "From", "To", "Rows"),
        [(name, *move.values()) for name, c in configs for move in c["moved"]],
    )
    yield (
        "Changed verdicts",
        ("Config", "Verdict", "Gained", "Lost"),
        [(name, v, *rows.values()) for name, c in configs for v, rows in c["verdicts"].items()],
    )
    for name, c in configs:
        yield (
            "Changed overrides" if name == "overrides" else f"Examples from {name}",
            ("Row", "Column", "Before", "After"),
            [
                line
                for change, keys in c["examples"].items()
                for key, rows in zip(keys, c["example_rows"][change], strict=True)
                for line in _example(key, **rows)
            ],
        )
    yield (
        "Settings",
        ("Setting", "Old", "New"),
        [(name, *map(_setting, values.values())) for name, values in diff["settings"].items()],
    )
    yield ("Inputs and code", ("Changed",), [(name,) for name in diff["built_from"]])


def _example(key: list[object], before: Row | None, after: Row | None) -> Iterator[Line]:
    """Each changed cell. A row that was added or removed is shown by its titles, or else whole."""
    old, new, labels = before or {}, after or {}, [" / ".join(map(str, key))]
    row = {**old, **new}
    titles = [name for name in row if name.endswith("title")]
    if old and new:
        shown = [name for name in old if name in new and old[name] != new[name]]
        labels += [str(row[name]) for name in titles[:1]]
    else:
        shown = titles or [name for name in row if row[name] not in (*key, None, [])] or [*row][:1]
    cells = [(name, *_apart(old.get(name), new.get(name))) for name in shown]
    for label, line in zip_longest(labels, cells):
        yield (_shortened(label or ""), *(line or ("", "", "")))


def _apart(before: object, after: object) -> tuple[str, str]:
    """Two cells as text. Long ones start where they differ, so that the change shows."""
    old, new = _cell(before), _cell(after)
    if max(len(old), len(new)) > _WIDTH and (same := Prefix.similarity(old, new)) > _WIDTH // 3:
        start = max(old.rfind(" ", 0, same) + 1, same - _WIDTH // 3)
        old, new = f"…{old[start:]}", f"…{new[start:]}"
    return _shortened(old), _shortened(new)


def _cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value) or "(empty)"
    return _setting(value)


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 1]}…"


def _setting(value: object) -> str:
    if value is None:
        return "–"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
