"""Whole builds, as a user runs them: from the installed wheel, outside the checkout."""

import re
import shutil
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from building import CHECKOUT, STAGES, bytes_under, released, run


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """An environment with the wheel installed, which borrows this one's other packages."""
    root = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", root, cwd=CHECKOUT)
    run(sys.executable, "-m", "venv", root / "env", cwd=root)
    programs = root / "env" / "bin"
    run(programs / "pip", "install", "--no-index", "--no-deps", *root.glob("*.whl"), cwd=root)
    (site,) = root.glob("env/lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copy(Path(sys.executable).with_name("dvc"), programs)
    return programs


def test_the_wheel_adds_no_other_top_level_package(programs):
    (site,) = programs.parent.glob("lib/*/site-packages")
    (record,) = site.glob("recipedata-*/RECORD")
    tops = {line.split("/")[0] for line in record.read_text().splitlines()}
    assert tops == {"..", "recipedata", record.parent.name}


def test_dvc_builds_once_and_then_only_what_changed(programs, demo, tmp_path):
    def call(*command, **options):
        return run(*command, cwd=root, programs=programs, **options)

    def rerun(*targets, **env):
        started = re.findall(r"Running stage '(\w+)", call("dvc", "repro", *targets, **env).stdout)
        return [name for name in started if name != "prepare"]

    corpus = "demo_recipe1m"
    source = shutil.copytree(demo / "demo" / "recipe1m", tmp_path / "my [data]")
    root = tmp_path / "work space"
    root.mkdir()
    call("recipedata", "init", ".", "--corpus", f"{corpus}={source}")
    assert call("dvc", "config", "core.analytics").stdout.strip() == "false"

    # The demo that this is compared with was built on every core.
    assert sorted(rerun(POLARS_MAX_THREADS="1")) == sorted(STAGES)
    assert bytes_under(root / "build" / corpus) == bytes_under(demo / "build" / corpus)
    release = bytes_under(root / "release")
    assert bytes_under(root / "release" / corpus) == bytes_under(demo / "release" / corpus)

    call("git", "add", "--all")
    call("git", "commit", "--message", "Build")
    assert rerun() == []
    assert call("git", "status", "--porcelain").stdout == ""

    params = root / "params.yaml"

    def set_overlap(value):
        params.write_text(re.sub("min_overlap: .*", f"min_overlap: {value}", params.read_text()))

    # DVC records the setting that is saved while `pairs` runs as the one that it ran with.
    set_overlap(0.2)
    with ThreadPoolExecutor() as thread:
        building = thread.submit(call, "dvc", "repro", check=False)
        while not (
            building.done() or (root / "build" / corpus / ".pairs.partial" / "pairs").exists()
        ):
            time.sleep(0.005)
        set_overlap(0.7)
    assert "pairs.min_overlap changed during the build" in building.result().stderr
    assert bytes_under(root / "release") == release
    assert rerun() == list(STAGES[STAGES.index("pairs") :])
    assert released(root, corpus, "pairs")["overlap"].min() >= 0.7

    (package,) = programs.parent.glob("lib/*/site-packages/recipedata")
    with (package / "dataset" / "duplicates" / "groups.py").open("a") as module:
        module.write("# Edited.\n")
    assert rerun() == ["deduplicate", "release"]
    with (package / "food" / "data" / "foods" / "herbs.csv").open("a") as lexicon:
        lexicon.write("zorblat,herb,,,,,\n")
    # `ingest` reads lines too, to find the copies of an excluded recipe.
    assert rerun(f"normalize@{corpus}") == ["ingest", "normalize"]

    release = bytes_under(root / "release")
    (source / "layer1.json").unlink()
    failed = call("dvc", "repro", check=False)
    assert failed.returncode
    assert "layer1.json" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert bytes_under(root / "release") == release
