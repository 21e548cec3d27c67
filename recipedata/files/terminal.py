"""Formats text and tables for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tabulate import tabulate


def plain(text: object) -> str:
    """The text on one line, with each unprintable character as a backslash escape."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def table(rows: Iterable[Sequence[str]], header: Sequence[str], align: str, style: str) -> str:
    """`align` has `<` or `>` for each column, and `style` is one of tabulate's formats."""
    return tabulate(
        rows,
        header,
        tablefmt=style,
        colalign=[{"<": "left", ">": "right"}[side] for side in align],
        disable_numparse=True,
        preserve_whitespace=True,
    )


class Note(NamedTuple):
    """A line, and the lines that are indented under it."""

    text: str
    details: Sequence["Note | str"] = ()


def indented(note: Note | str) -> Iterator[str]:
    text, details = Note(note) if isinstance(note, str) else note
    yield plain(text)
    yield from (f"  {line}" for detail in details for line in indented(detail))
