import shutil
import sys
from threading import Thread

import polars as pl
import pytest
from huggingface_hub import constants
from release.hub import TOKEN, Hub

from recipedata.cli import main
from recipedata.release.manifest import MANIFEST, read_manifest, seal


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `recipedata`, and returns all that it printed. `fails` says how it must end."""

    def run(*arguments, cwd=None, fails=False):
        if cwd:
            monkeypatch.chdir(cwd)
        monkeypatch.setattr(sys, "argv", ["recipedata", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        code = ended.value.code
        printed = "".join(capsys.readouterr()) + (code if isinstance(code, str) else "")
        assert bool(code) == fails, printed
        return printed

    return run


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
