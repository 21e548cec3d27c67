"""Runs one function over many shards: on this machine, or on a Dask cluster."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import polars as pl

from recipedata.engine.cluster import cluster_executor
from recipedata.errors import RecipeDataError

# Each worker holds a shard in memory.
MAX_WORKERS = 8
_THREADS = "POLARS_MAX_THREADS"


def executor_for(
    shards: int, draft: Path, code_hash: Callable[[], str]
) -> AbstractContextManager[Executor]:
    """A Dask cluster if `RECIPEDATA_SCHEDULER` is set, and otherwise local workers.

    The choice changes no output, so it is not a setting that DVC tracks.
    """
    if address := os.environ.get("RECIPEDATA_SCHEDULER"):
        return cluster_executor(address, draft, code_hash)
    return local_executor(shards)


@contextmanager
def local_executor(shards: int) -> Iterator[Executor]:
    """Worker processes if there are several shards and cores, and otherwise one thread."""
    workers = min(shards, pl.thread_pool_size(), MAX_WORKERS)
    executor: Executor = ThreadPoolExecutor(1)
    if workers > 1:
        # A forked worker would inherit polars' locks without the threads that hold them.
        spawn = multiprocessing.get_context("spawn")
        executor = ProcessPoolExecutor(workers, spawn, initializer=_end_with_parent)
    try:
        with _threads_for_workers(pl.thread_pool_size() // max(workers, 1)):
            yield executor
    except BrokenExecutor as error:
        raise RecipeDataError(
            "A worker process was ended, most likely for lack of memory. Run `dvc repro` again "
            f"with fewer than these {workers} workers, by setting POLARS_MAX_THREADS."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _threads_for_workers(threads: int) -> Iterator[None]:
    """Sets the threads of each new worker. Polars reads this on import, before any initializer."""
    before = os.environ.get(_THREADS)
    os.environ[_THREADS] = str(threads)
    try:
        yield
    finally:
        del os.environ[_THREADS]
        os.environ.update({_THREADS: before} if before else {})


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
