"""Runs suites, in this process or in one that all the stages of a build share.

Importing Great Expectations takes longer than a small stage's work. So the first stage of a build
starts a checker process, and the others use it. It ends when DVC does. Its socket is in a folder
that only the user can open, and it asks for a key from a file that only the user can read.
"""

import json
import os
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import AuthenticationError
from multiprocessing.managers import BaseManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import psutil

from recipedata.engine.gate.outcome import Outcome
from recipedata.errors import RecipeDataError

if TYPE_CHECKING:
    import pyarrow as pa


class Checker:
    """Great Expectations is imported on first use."""

    _lock = threading.Lock()

    def expectations_in(self, suite: Path) -> list[tuple[str, dict[str, Any]]]:
        """Each one's type and arguments."""
        with self._lock:
            from recipedata.engine.gate.suites import load_suite

            return [(e.expectation_type, dict(e.configuration.kwargs)) for e in load_suite(suite)]

    def validate(
        self, table: str, rows: "pa.Table", suite: Path
    ) -> list[tuple[Outcome, list[int]]]:
        """Each expectation's outcome, and the positions of a few rows that failed it."""
        with self._lock:
            from recipedata.engine.gate.validation import validate

            return validate(table, rows, suite)


class _Manager(BaseManager):
    pass


_Manager.register("checker", Checker)


def shared_checker(record: Path, owner: int, owner_started: float) -> Checker:
    """The checker that lives as long as the `owner` process. `record` says how to reach it."""
    with suppress(OSError, ValueError, EOFError, AuthenticationError):
        known = json.loads(record.read_bytes())
        if known["owner"] == [owner, owner_started]:
            return _connect(known["address"], known["key"])
    key = secrets.token_hex()
    # It outlives this stage, so it must hold none of the pipes that DVC's caller waits on.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(owner)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    )
    assert process.stdin
    assert process.stdout
    with process.stdin, process.stdout:
        print(key, file=process.stdin, flush=True)
        address = process.stdout.readline().strip()
    record.parent.mkdir(parents=True, exist_ok=True)
    record.unlink(missing_ok=True)
    record.touch(mode=0o600)
    known = {"owner": [owner, owner_started], "pid": process.pid, "address": address, "key": key}
    record.write_text(json.dumps(known))
    with ended_if_cut_off():
        return _connect(address, key)


@contextmanager
def ended_if_cut_off() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise RecipeDataError(
            "The process that checks the expectations has ended, most likely for lack of memory. "
            "Run `dvc repro` again."
        ) from error


def _connect(address: str, key: str) -> Checker:
    manager = _Manager(address, key.encode())
    manager.connect()
    return cast(Checker, manager.checker())  # type: ignore[attr-defined]


def _serve(owner: psutil.Process) -> None:
    server = _Manager(authkey=input().encode()).get_server()
    print(server.address, flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def get_ready() -> None:
        with Checker._lock:
            import_module("recipedata.engine.gate.validation").whole_table()

    for work in (server.serve_forever, get_ready):
        threading.Thread(target=work, daemon=True).start()
    with suppress(psutil.Error):
        while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)


if __name__ == "__main__":
    _serve(psutil.Process(int(sys.argv[1])))
