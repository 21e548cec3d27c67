"""Tells which run of DVC a stage belongs to."""

import json
import os
from contextlib import suppress
from typing import Any

import psutil

from recipedata.engine.pipeline import Workspace
from recipedata.files.atomic import replace_json


def current_run() -> tuple[int, float] | None:
    """The id and start time of the DVC process above this one. None if a stage is run by hand."""
    if stage := os.environ.get("DVC_STAGE"):
        with suppress(psutil.Error):
            for parent in psutil.Process().parents():
                if parent.environ().get("DVC_STAGE") != stage:
                    return parent.pid, parent.create_time()
    return None


def mark_prepared(workspace: Workspace[Any]) -> None:
    replace_json(workspace.internal("run.json"), current_run())


def is_prepared(workspace: Workspace[Any]) -> bool:
    """Whether this run of DVC began with `prepare`, which `dvc repro --single-item` does not."""
    record, run = workspace.internal("run.json"), current_run()
    return run is not None and record.exists() and json.loads(record.read_bytes()) == list(run)
