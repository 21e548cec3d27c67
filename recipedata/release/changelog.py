"""A diff for people to read: in a terminal, or as Markdown for release notes."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tabulate import tabulate

from recipedata.release.markdown import escaped, plain

_LONGEST_KEY = 80


class _Section(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[object, ...]]


def changelog(diff: Mapping[str, Any], markdown: bool) -> str:
    show = escaped if markdown else plain
    parts = []
    for title, header, rows in (section for section in _sections(diff) if section.rows):
        table = tabulate(
            [[f"{cell:,}" if type(cell) is int else show(cell) for cell in row] for row in rows],
            header,
            tablefmt="pipe" if markdown else "simple",
            colalign=[
                "right" if int in map(type, cells) else "left" for cells in zip(*rows, strict=True)
            ],
            disable_numparse=True,
        )
        parts.append(f"### {title}\n\n{table}" if markdown else f"{title}\n{table}")
    bump = f"**{diff['bump']}**" if markdown else diff["bump"]
    return "\n\n".join([*parts, f"Version bump: {bump}, as {show('; '.join(diff['reasons']))}."])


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
            for column, change in {
                **dict.fromkeys(c["columns_added"], "added"),
                **dict.fromkeys(c["columns_removed"], "removed"),
                **{
                    column: f"differs in {n:,} rows" for column, n in c["changed_by_column"].items()
                },
            }.items()
        ],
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
            (name, change, ", ".join(" / ".join(map(str, k))[:_LONGEST_KEY] for k in keys[:3]))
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
    yield _Section("Also built from", ("Changed",), [(name,) for name in diff["built_from"]])


def _setting(value: object) -> str:
    if value is None:
        return "–"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
