"""A diff for people to read: in a terminal, or as Markdown for release notes."""

import json
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from recipedata.release.markdown import escaped
from recipedata.terminal import plain, table

_KEYS_WIDTH = 56


class _Section(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[object, ...]]


def changelog(diff: Mapping[str, Any], markdown: bool) -> str:
    show = escaped if markdown else plain
    parts = []
    for title, header, rows in (section for section in _sections(diff) if section.rows):
        cells = [[f"{cell:,}" if type(cell) is int else show(cell) for cell in row] for row in rows]
        align = "".join(
            ">" if int in map(type, column) else "<" for column in zip(*rows, strict=True)
        )
        text = table(cells, header, align, "pipe" if markdown else "simple")
        parts.append(f"### {title}\n\n{text}" if markdown else f"{title}\n{text}")
    bump = f"**{diff['bump']}**" if markdown else diff["bump"]
    return "\n\n".join([*parts, f"Version bump: {bump} ({show('; '.join(diff['reasons']))})."])


def _sections(diff: Mapping[str, Any]) -> Iterator[_Section]:
    configs = diff["details"].items()
    yield _Section(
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
    yield _Section(
        "Columns",
        ("Config", "Column", "Change"),
        [
            (name, column, change)
            for name, c in configs
            for change in ("added", "removed")
            for column in c[f"columns_{change}"]
        ],
    )
    yield _Section(
        "Changed cells",
        ("Config", "Column", "Rows"),
        [(name, *column) for name, c in configs for column in c["changed_by_column"].items()],
    )
    yield _Section(
        "Moved between splits",
        ("Config", "From", "To", "Rows"),
        [(name, *move.values()) for name, c in configs for move in c["moved"]],
    )
    yield _Section(
        "Changed verdicts",
        ("Config", "Verdict", "Gained", "Lost"),
        [(name, v, *rows.values()) for name, c in configs for v, rows in c["verdicts"].items()],
    )
    yield _Section(
        "Examples",
        ("Config", "Change", "Keys"),
        [
            (name, change, _first_keys(keys))
            for name, c in configs
            for change, keys in c["examples"].items()
            if keys
        ],
    )
    yield _Section(
        "Settings",
        ("Setting", "Old", "New"),
        [(name, *map(_setting, values.values())) for name, values in diff["settings"].items()],
    )
    yield _Section("Inputs and code", ("Changed",), [(name,) for name in diff["built_from"]])


def _first_keys(keys: list[list[object]]) -> str:
    """As many as fit in a terminal's line."""
    first, *more = (" / ".join(map(str, key)) for key in keys)
    if len(first) > _KEYS_WIDTH:
        return f"{first[: _KEYS_WIDTH - 1]}…"
    lists = accumulate(more, "{}, {}".format, initial=first)
    return max((one for one in lists if len(one) <= _KEYS_WIDTH), key=len)


def _setting(value: object) -> str:
    if value is None:
        return "–"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
