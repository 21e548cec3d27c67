"""Runs shards on this machine's cores."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import polars as pl

from recipedata.errors import RecipeDataError

# Each worker holds a shard in memory.
MAX_WORKERS = 8
_THREADS = "POLARS_MAX_THREADS"


@contextmanager
def local_executor(shards: int) -> Iterator[Executor]:
    """Worker processes if there are several shards and cores, and otherwise one thread."""
    workers = min(shards, pl.thread_pool_size(), MAX_WORKERS)
    executor: Executor = ThreadPoolExecutor(1)
    if workers > 1:
        # A forked worker would inherit polars' locks without the threads that hold them.
        spawn = multiprocessing.get_context("spawn")
        executor = ProcessPoolExecutor(workers, spawn, initializer=_end_with_parent)
    before = os.environ.get(_THREADS)
    # A worker's polars reads this on import, before any initializer runs.
    os.environ[_THREADS] = str(pl.thread_pool_size() // max(workers, 1))
    try:
        yield executor
    except BrokenExecutor as error:
        raise RecipeDataError(
            "A worker process was ended, most likely for lack of memory. Run `dvc repro` again "
            f"with fewer than these {workers} workers, by setting POLARS_MAX_THREADS."
        ) from error
    finally:
        del os.environ[_THREADS]
        os.environ.update({_THREADS: before} if before else {})
        executor.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Makes a worker ignore Ctrl-C, and exit when the stage's process ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Its files are written by then, and freeing its caches one object at a time takes seconds.
    atexit.register(os._exit, 0)
    threading.Thread(target=watch, daemon=True).start()
