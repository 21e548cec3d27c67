import shutil
from threading import Thread

import polars as pl
import pytest
from huggingface_hub import constants
from release.hub import TOKEN, Hub

from recipedata.release.manifest import MANIFEST, read_manifest, seal


@pytest.fixture
def original(demo):
    """A release that has every config. It is shared, so tests change `release` instead."""
    return demo / "release" / "demo_recipe1m"


@pytest.fixture
def release(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy [1]")


@pytest.fixture
def edit(release):
    """edit("pairs/test", change) rewrites that file of `release`, and its manifest to match."""

    def rewrite(name, change):
        file = release / f"{name}-00000.parquet"
        change(pl.read_parquet(file.read_bytes())).write_parquet(file)
        if (release / MANIFEST).exists():
            seal(release, read_manifest(release))

    return rewrite


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """The Hub's client, signed in with a made-up token and pointed at a loopback stand-in."""
    with Hub() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        # The client read its environment when it was imported.
        for name, value in {
            "ENDPOINT": server.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": server.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_DISABLE_TELEMETRY": True,
            "HF_HUB_DISABLE_XET": True,
            "HF_HUB_OFFLINE": False,
            "HF_TOKEN_PATH": str(tmp_path / "no token"),
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.delenv("HUGGING_FACE_HUB_TOKEN", raising=False)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()
