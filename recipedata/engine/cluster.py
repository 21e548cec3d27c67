"""Runs shards on a Dask cluster whose workers share this machine's storage."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from recipedata.errors import RecipeDataError

WORKER_WAIT_SECONDS = 300


@contextmanager
def cluster_executor(address: str, draft: Path, code_hash: Callable[[], str]) -> Iterator[Executor]:
    try:
        import distributed
    except ModuleNotFoundError as error:
        raise RecipeDataError(
            "RECIPEDATA_SCHEDULER is set, and Dask is not installed. Install recipedata with its "
            "`dask` extra, or unset the variable to build on this machine."
        ) from error
    try:
        client: Any = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise RecipeDataError(
            f"No Dask scheduler answers at {address} ({error}). Correct RECIPEDATA_SCHEDULER, or "
            "unset it to build on this machine."
        ) from error
    with client:
        _check_workers(client, draft, code_hash)
        try:
            # Not pure, or Dask would hash each shard's plan and could skip a task as done.
            yield client.get_executor(pure=False)
        except distributed.KilledWorker as error:
            raise RecipeDataError(
                "Several Dask workers died in turn on the same piece of data, most likely for "
                "lack of memory. Give each worker 2 GB for each of its threads."
            ) from error


def _check_workers(client: Any, draft: Path, code_hash: Callable[[], str]) -> None:
    """Raises an error unless every worker has this code and can see the output folder."""
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
    except TimeoutError as error:
        raise RecipeDataError(
            f"No worker joined the Dask scheduler in {WORKER_WAIT_SECONDS} s. Start some."
        ) from error
    ours = code_hash()
    for worker, theirs in client.run(code_hash, on_error="return").items():
        if theirs != ours:
            raise RecipeDataError(
                f"The Dask worker {worker} does not run this recipedata. Install the same version "
                "there, with the same libraries."
            )
    for worker, is_shared in client.run(Path.is_dir, draft).items():
        if not is_shared:
            raise RecipeDataError(
                f"The Dask worker {worker} cannot see {draft.parent}. Put the workspace on storage "
                "that every worker mounts at the same path."
            )
