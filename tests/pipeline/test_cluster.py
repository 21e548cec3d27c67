"""Builds on a real Dask cluster of two worker processes, all on loopback."""

import os
import signal
import sys

import cloudpickle
import pytest
from building import build, bytes_under, write_files
from distributed import Client, LocalCluster, WorkerPlugin

from recipedata.dataset.normalize import contents
from recipedata.dataset.sources import reading
from recipedata.engine import cluster as cluster_module
from recipedata.engine import stage
from recipedata.errors import RecipeDataError

CORPUS = "demo_foodcom"


class DiesOnce(WorkerPlugin):
    """Kills the first worker that starts on its third shard."""

    def __init__(self, tombstone):
        self.tombstone, self.started = tombstone, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 3 and not self.tombstone.exists():
            self.tombstone.touch()
            os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(scope="module")
def client():
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    loopback = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def built_bytes(root, **stages):
    write_files(root, {})
    build(root, CORPUS, **stages)
    return bytes_under(root / "build" / CORPUS), bytes_under(root / "release")


def test_a_cluster_gives_the_local_bytes_though_a_worker_is_killed(client, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_SIZE", 40)
    monkeypatch.setattr(contents, "LINES_PER_SHARD", 40)
    local = built_bytes(tmp_path / "local")
    assert len({name.stem[-5:] for name in local[1] if name.parent.name == "recipes"}) == 5

    monkeypatch.setenv("RECIPEDATA_SCHEDULER", client.scheduler.address)
    client.register_plugin(DiesOnce(tombstone := tmp_path / "killed"))
    assert built_bytes(tmp_path / "cluster") == local
    assert tombstone.exists()


def test_workers_with_other_code_are_refused(client, tmp_path, monkeypatch):
    ours = os.getpid()
    monkeypatch.setattr(stage, "code_hash", lambda *_: str(os.getpid() == ours))
    monkeypatch.setenv("RECIPEDATA_SCHEDULER", client.scheduler.address)
    with pytest.raises(RecipeDataError, match="does not run this recipedata"):
        built_bytes(tmp_path, last="normalize")


def test_workers_that_cannot_see_the_workspace_are_refused(client, tmp_path):
    elsewhere = cluster_module.cluster_executor(
        client.scheduler.address, tmp_path / "unmounted", str
    )
    with pytest.raises(RecipeDataError, match="cannot see"), elsewhere:
        pass


def test_a_missing_extra_is_named(client, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setenv("RECIPEDATA_SCHEDULER", client.scheduler.address)
    with pytest.raises(RecipeDataError, match="`dask` extra"):
        built_bytes(tmp_path, last="normalize")
