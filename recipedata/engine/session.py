"""Tells which run of DVC a stage belongs to."""

import json
import os
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from recipedata.engine.pipeline import Workspace
from recipedata.files.atomic import replace_json


class DvcRun(NamedTuple):
    pid: int
    started: float


def current_run() -> DvcRun | None:
    """The DVC process that runs this command, through any shells. None if it is run by hand."""
    if stage := os.environ.get("DVC_STAGE"):
        with suppress(psutil.Error):
            for parent in psutil.Process().parents():
                if parent.environ().get("DVC_STAGE") != stage:
                    return DvcRun(parent.pid, parent.create_time())
    return None


def mark_prepared(workspace: Workspace[Any]) -> None:
    replace_json(workspace.internal("run.json"), current_run())


def is_prepared(workspace: Workspace[Any]) -> bool:
    """Whether this run of DVC began with `prepare`, which `dvc repro --single-item` does not."""
    record, run = workspace.internal("run.json"), current_run()
    return run is not None and record.exists() and json.loads(record.read_bytes()) == list(run)
