"""Threads, slices, prefetching and pausing the garbage collector."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import polars as pl

Item = TypeVar("Item")
Result = TypeVar("Result")
Rows = TypeVar("Rows", pl.Series, pl.DataFrame)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map` in threads, for single-core work that releases the GIL, such as polars' on text."""
    with ThreadPoolExecutor(pl.thread_pool_size()) as threads:
        return list(threads.map(work, items))


def slices(rows: Rows, size: int) -> list[Rows]:
    """Slices of at most `size` rows. An empty frame gives one empty slice."""
    return [rows.slice(start, size) for start in range(0, max(len(rows), 1), size)]


def ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Prefetches each item on another thread. An item that is None ends the iteration."""
    thread = ThreadPoolExecutor(1)
    try:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item
    finally:
        # After an error the collector closes this generator, on any thread. Joining there can
        # deadlock, as a thread that is starting holds a lock that `join` needs.
        thread.shutdown(wait=False)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Disables the garbage collector, for work that makes millions of objects and no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
