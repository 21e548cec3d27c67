"""Shortens the lists in an explanation."""

from collections.abc import Iterable
from itertools import islice

SHOWN = 5


def first_few(lines: Iterable[str], total: int) -> list[str]:
    shown = list(islice(lines, SHOWN))
    return shown + ([f"... and {total - SHOWN:,} more"] if total > SHOWN else [])
