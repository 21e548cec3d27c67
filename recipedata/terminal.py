"""Formats text and tables for a terminal."""

from collections.abc import Iterable, Sequence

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
