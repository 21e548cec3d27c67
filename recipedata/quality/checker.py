"""The process in which Great Expectations runs.

Importing it takes longer than a small stage's work, so a stage starts this process first and works
meanwhile. Nothing here imports polars, and only tables and plain results pass between the two.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar, cast

from recipedata.errors import RecipeDataError
from recipedata.quality.validation import whole_table

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


@cache
def start() -> Connection:
    """Returns at once. The process ends with this one."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with theirs:
        spawn.Process(target=_serve, args=(theirs,), daemon=True).start()
    return ours


def call(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """What the function returns in that process."""
    try:
        start().send((function, args, kwargs))
        answer = start().recv()
    except (EOFError, ConnectionError) as error:
        start.cache_clear()
        raise RecipeDataError(
            "The process that checks the expectations has ended. If it gave no error above, it "
            "most likely lacked memory. Run `dvc repro` again."
        ) from error
    if isinstance(answer, RecipeDataError):
        raise answer
    return cast(Answer, answer)


def _serve(connection: Connection) -> None:
    from tqdm import tqdm

    # Its own lock is a semaphore, which would be reported as leaked when this process is ended.
    tqdm.set_lock(threading.RLock())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the stage's to handle.
    whole_table()
    with suppress(EOFError, ConnectionError):
        while True:
            function, args, kwargs = connection.recv()
            try:
                connection.send(function(*args, **kwargs))
            except RecipeDataError as error:
                connection.send(error)
