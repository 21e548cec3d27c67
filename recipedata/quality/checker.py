"""The process in which Great Expectations runs.

Importing it takes longer than a small stage's work, so a stage starts this process first and works
meanwhile. Nothing here imports polars, and only tables and plain results pass between the two.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO, ParamSpec, TypeVar, cast

from recipedata.errors import RecipeDataError
from recipedata.quality.validation import whole_table

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


@cache
def start() -> tuple[IO[bytes], IO[bytes]]:
    """The pipes to and from the process, at once. It ends with this one."""
    # multiprocessing would run the caller's main module again there.
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe)
    atexit.register(process.kill)
    assert process.stdin
    assert process.stdout
    return process.stdin, process.stdout


def call(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """What the function returns in that process."""
    questions, answers = start()
    try:
        _send((function, args, kwargs), questions)
        answer = pickle.load(answers)
    except (EOFError, BrokenPipeError) as error:
        start.cache_clear()
        raise RecipeDataError(
            "The process that checks the expectations has ended. If it gave no error above, it "
            "most likely lacked memory. Run `dvc repro` again."
        ) from error
    if isinstance(answer, RecipeDataError):
        raise answer
    return cast(Answer, answer)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    from tqdm import tqdm

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the stage's to handle.
    # Its own lock is a semaphore, which may be reported as leaked when this process is killed.
    tqdm.set_lock(threading.RLock())
    # Whatever a library prints must not get among the answers.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    whole_table()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                _send(function(*args, **kwargs), answers)
            except RecipeDataError as error:
                _send(error, answers)
    os._exit(0)  # The stage was killed, and nothing here is worth freeing.


if __name__ == "__main__":
    _serve()
