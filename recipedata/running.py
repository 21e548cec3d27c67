"""Ways to run the same work in less time."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import polars as pl

Item = TypeVar("Item")
Made = TypeVar("Made")
Rows = TypeVar("Rows", pl.Series, pl.DataFrame)


def in_threads(work: Callable[[Item], Made], items: Iterable[Item]) -> list[Made]:
    """For work that keeps to one core and does not hold Python's lock, such as polars' on text."""
    with ThreadPoolExecutor(pl.thread_pool_size()) as threads:
        return list(threads.map(work, items))


def slices(rows: Rows, size: int) -> list[Rows]:
    """No rows are one slice too, so that what is made of them has its columns."""
    return [rows.slice(start, size) for start in range(0, max(len(rows), 1), size)]


def ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Makes each item on another thread while the one before it is in use. None ends them."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes millions of objects and no cycles, which the collector would look for."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
