"""A release need not be of recipes: its manifest says all that the commands need."""

import json

import polars as pl
import pytest
from release.hub import REPOSITORY

from recipedata.engine.releasing import publishing
from recipedata.files import parquet
from recipedata.release.manifest import Keys, Manifest, Provenance, seal


@pytest.fixture
def release_of(tmp_path):
    def write(name, **columns):
        # The config has the name of one of the recipes', and another key.
        parquet.write(pl.DataFrame(columns), tmp_path / name / "rejects" / "train-00000.parquet")
        built_from = Provenance(recipedata="1", settings={"a": name}, inputs={}, suites={}, code={})
        configs = {"rejects": Keys(key=["verb"])}
        manifest = Manifest(kind="chores", corpus="home", built_from=built_from, configs=configs)
        seal(tmp_path / name, manifest)
        return tmp_path / name

    return write


def test_it_is_verified_compared_and_published(command, hub, release_of):
    old = release_of("old", verb=["paint", "sand"], count=[1, 2])
    new = release_of("new", verb=["sand", "wash"], count=[3, 4])
    assert "matches its manifest" in command("verify", new)
    found = json.loads(command("diff", old, new, "--json"))
    assert found["configs"] == {"rejects": {"added": 1, "removed": 1, "changed": 1}}
    assert found["settings"] == {"a": {"old": "old", "new": "new"}}
    publishing.publish(new, REPOSITORY, "v1", configs=())
    assert hub.files("v1").keys() == {"manifest.json", "rejects/train-00000.parquet"}


def test_it_is_not_taken_for_recipes(command, original, release_of, tmp_path):
    chores = release_of("chores", verb=["paint"])
    assert "of recipes and the other of chores" in command("diff", original, chores, fails=True)
    assert "not a full release of recipes" in command(
        "strip", chores, "--to", tmp_path / "bare", fails=True
    )
