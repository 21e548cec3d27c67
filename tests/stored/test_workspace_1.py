"""What a user stored with format 1 still opens. workspace_1.zip was built at commit ea99d5f.

It has the demo's Recipe1M corpus, two changed settings, overrides, an edited suite, a stage of the
user's own, a review sheet, and under stored/ the release with and without text.
"""

import csv
import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from building import bytes_under, run

from recipedata import evaluate
from recipedata.cli.new_workspace import set_up_version_control
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.migrations import from_format_1


@pytest.fixture
def root(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("workspace_1.zip"), tmp_path)
    return tmp_path


def test_the_workspace_upgrades_and_rebuilds_with_all_that_its_user_wrote(root):
    set_up_version_control(root)
    sheet = (root / "reviews" / "mine.csv").read_bytes()
    assert "recipedata upgrade" in run("dvc", "repro", cwd=root, check=False).stderr
    run("recipedata", "upgrade", cwd=root)
    run("dvc", "repro", cwd=root)

    settings = json.loads((root / "release/mine/manifest.json").read_text())["built_from"][
        "settings"
    ]
    assert (settings["pairs"]["min_overlap"], settings["seed"]) == (0.2, 7)
    assert "# Ours." in (root / "params.yaml").read_text()
    lexicon = lexicon_of(RECIPES.at(root))
    assert lexicon.verdict("zorblat", "vegetarian")[0] == "violates"
    assert lexicon.verdict("soy sauce", "gluten_free")[0] == "ok"
    assert "Our own wording." in (root / "reports" / "mine.html").read_text()
    assert (root / "count.txt").exists()

    assert (root / "reviews" / "mine.csv").read_bytes() == sheet
    verdicts = {
        r["verdict"]: r["pair_id"] for r in csv.DictReader(sheet.decode("utf-8-sig").splitlines())
    }
    pairs = pl.read_parquet(root / "release/mine/pairs/*.parquet")["pair_id"]
    assert verdicts["no"] not in pairs
    dropped = RECIPES.at(root).scan("mine", "dropped_pairs").collect()
    assert len(dropped.filter(reason="rejected_in_review")) == 1

    diff = json.loads(
        run("recipedata", "diff", "stored/full", "release/mine", "--json", cwd=root).stdout
    )
    assert {"caveat_reasons", "closeness"} <= set(diff["details"]["pairs"]["columns_added"])
    assert diff["details"]["pairs"]["columns_removed"] == []
    assert diff["configs"]["recipes"]["removed"] == 0
    assert {move["old"] for move in diff["details"]["recipes"]["moved"]} == {"train"}


def test_an_edited_suite_of_critiques_checks_the_split(tmp_path):
    suite = tmp_path / "expectations" / "critiques.json"
    suite.parent.mkdir()
    suite.write_text('{"kwargs": {"column": "partition", "value_set": ["test"]}}')
    ((_, text, _),) = from_format_1(tmp_path)
    assert json.loads(text)["kwargs"] == {"column": "split", "value_set": ["test"]}


def test_its_releases_verify_fill_and_evaluate(root, monkeypatch):
    stored = root / "stored"
    for name in ("full", "bare"):
        assert "matches its manifest" in run("recipedata", "verify", name, cwd=stored).stdout
    run("recipedata", "fill", "bare", root / "source", "--to", "filled", cwd=stored)
    diff = json.loads(run("recipedata", "diff", "full", "filled", "--json", cwd=stored).stdout)
    assert not any(count for counts in diff["configs"].values() for count in counts.values())
    assert bytes_under(stored / "filled").keys() == bytes_under(stored / "full").keys()

    targets = pl.read_parquet(stored / "filled/pairs/test-*.parquet")
    answers = targets.select("pair_id", ingredients="target_ingredients", steps="target_steps")
    assert evaluate(stored / "filled", answers)["iou"] == 1
