"""Every command on the releases that `make.py` stored: format 1 at ea99d5f, 2 at 9a98c72.

Format 3, stored at b8c7e61, has no requests, and format 4, stored at 62d6260, no minimal edits.
"""

import json
from pathlib import Path

import polars as pl
import pytest
from building import build, bytes_under, configure

from recipedata import evaluate
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.lexicon import lexicon_of
from recipedata.recipe.steps import sentences
from recipedata.release import Release
from recipedata.release.manifest import FORMAT


@pytest.fixture(params=[1, 2])
def number(request, unpack):
    unpack(request.param)
    return request.param


def stored(config):
    return pl.read_parquet(f"full/{config}/*.parquet")


def families_in(split):
    """Those of the split's pairs and critiques, from the files as they are stored."""
    pairs = stored("pairs").filter(split=split)
    critiqued = stored("critiques")["recipe_id"] if split == "test" else []
    ids = [*pairs["base_id"], *pairs["target_id"], *critiqued]
    return set(stored("recipes").filter(pl.col("id").is_in(ids))["family"])


def test_verify_tells_the_formats_apart_though_both_say_1(command, number):
    for name in ("full", "bare"):
        assert json.loads(Path(name, "manifest.json").read_bytes())["format"] == 1
        assert f"It has format {number}." in command("verify", name)


def assert_same(command, one, other):
    """The rows and their order. The bytes are the same only with the same version of polars."""
    assert bytes_under(Path(one)).keys() == bytes_under(Path(other)).keys()
    for file in Path(one).glob("*/*.parquet"):
        assert pl.read_parquet(file).equals(pl.read_parquet(other / file.relative_to(one)))
    assert command("verify", one).partition(":")[2] == command("verify", other).partition(":")[2]


def test_a_release_without_text_fills_to_what_it_was(command, number):
    command("fill", "bare", "../workspace/source", "--to", "filled")
    assert_same(command, "full", "filled")


def test_it_can_be_stripped_today_and_filled_whatever_the_rule_for_sentences(
    command, number, monkeypatch
):
    command("strip", "full", "--to", "again")
    places = pl.read_parquet("again/critiques")["steps"]
    assert places.dtype == pl.List(pl.List(pl.UInt32))
    monkeypatch.setattr(sentences, "_BOUNDARY", "(,) (.)")
    monkeypatch.setattr("recipedata.dataset.textless.sentence_places._BOUNDARY", "(,) (.)")
    command("fill", "again", "../workspace/source", "--to", "filled")
    assert_same(command, "full", "filled")


def test_no_held_out_recipe_is_exported_for_training(command, number):
    command("export", "full", "--task", "critiques", "--to", "chats")
    family = dict(stored("recipes")["id", "family"].rows())

    def exported(split):
        ids = pl.read_ndjson(f"chats/{split}.jsonl")["critique_id"]
        return {family[id_.removeprefix("denoise-")] for id_ in ids}

    test, validation = families_in("test"), families_in("validation")
    assert exported("train").isdisjoint(test | validation)
    assert exported("train") >= families_in("train") - test > set()
    assert exported("validation").isdisjoint(test)
    assert len(pl.read_ndjson("chats/test.jsonl")) == len(stored("critiques"))


def test_exported_pairs_have_their_amounts(command, number):
    command("export", "full", "--task", "pairs", "--to", "chats")
    lines = dict(stored("recipes")["id", "lines"].rows())
    pairs = stored("pairs").filter(split="test")
    for pair, chat in zip(pairs.to_dicts(), pl.read_ndjson("chats/test.jsonl").rows(), strict=True):
        question, answer = (message["content"] for message in chat[1])
        assert lines[pair["base_id"]][-1] in question
        assert lines[pair["target_id"]][-1] in answer


def test_contamination_gives_the_splits_of_the_examples(command, number):
    matches = json.loads(command("contamination", "full", "full", "--json"))["matches"]
    family = dict(stored("recipes")["id", "family"].rows())
    given = {(family[match["recipe_id"]], match["split"]) for match in matches}
    test = families_in("test")
    for split in ("train", "validation", "test"):
        own = families_in(split) - (test if split != "test" else set())
        assert {said for family, said in given if family in own} == {split}


@pytest.mark.parametrize("task", ["pairs", "critiques"])
def test_it_is_predicted_and_scored(command, number, task):
    scores = {}
    for editor in ("copy", "rule"):
        command("predict", "full", "--editor", editor, "--task", task, "--out", editor)
        result = evaluate("full", editor)
        assert result["examples"] == len(Release("full").read(task, ["test"]))
        scores[editor] = result["edit_score"]
    assert scores["rule"] > scores["copy"]


def test_format_3_opens_and_says_how_to_get_requests(command, unpack):
    top = unpack(3)
    assert "It has format 3." in command("verify", "full")
    command("fill", "bare", "../workspace/source", "--to", "filled")
    assert_same(command, "full", "filled")
    for words in (("predict", "--editor", "copy", "--out"), ("export", "--to")):
        printed = command(*words, "out", "full", "--task", "requests", fails=True)
        assert "built before releases had requests" in printed
    changes = command("upgrade", cwd=top)
    assert "params.yaml: set requests" in changes
    assert "expectations/requests.json: added" in changes


def test_format_4_opens_and_pins_the_release_that_adds_minimal_edits(command, unpack):
    top = unpack(4)
    full = Path("full").resolve()
    assert "It has format 4." in command("verify", "full")
    assert Release(full).read("minimal_edits", None, "recipe_id").is_empty()
    command("fill", "bare", "../workspace/source", "--to", "filled")
    assert_same(command, "full", "filled")
    changes = command("upgrade", cwd=top)
    assert "params.yaml: set minimal_edits" in changes
    configure(top, splits={"pinned": {"mine": str(full)}}, baselines={"score": False})
    build(top, "mine")
    assert "minimal_edits" in command("diff", full, top / "release" / "mine")


def test_the_workspace_upgrades_and_its_new_release_is_compared_both_ways(command, number):
    top, full = Path("../workspace").resolve(), Path("full").resolve()
    sheet = (top / "reviews" / "mine.csv").read_bytes()
    command("upgrade", cwd=top)
    new = Release(build(top, "mine").release("mine"))
    assert (new.manifest.format, new.manifest.built_from.settings["seed"]) == (FORMAT, 7)
    assert lexicon_of(RECIPES.at(top)).verdict("zorblat flake", "vegetarian")[0] == "violates"
    assert (top / "reviews" / "mine.csv").read_bytes() == sheet

    assert json.loads(command("diff", full, full, "--json"))["bump"] == "none"
    there, back = (
        json.loads(command("diff", *sides, "--json"))["details"]["recipes"]
        for sides in ((full, new), (new, full))
    )
    assert there["columns_removed"] == []
    assert {(m["old"], m["new"], m["rows"]) for m in there["moved"]} == {
        (m["new"], m["old"], m["rows"]) for m in back["moved"]
    }
