"""A corpus of several dumps."""

import csv
import json
import re
import shutil

import polars as pl
import pytest
from building import CORPUS, build, bytes_under, configure, recipe, released, workspace_of
from huggingface_hub import DatasetCard

from recipedata.errors import RecipeDataError
from recipedata.sample import SAMPLE

FOOD_COM = SAMPLE / "foodcom" / "RAW_recipes.csv"
ADDRESS = "https://www.example.org/secret-stew/"


def write_dumps(root):
    """Food.com's demo, and a dump with the same ids, of which the first is the same recipe."""
    first, second, *_ = csv.DictReader(FOOD_COM.read_text("utf-8").splitlines())
    theirs = [
        {
            "RecipeId": first["id"],
            "Name": first["name"].title(),
            "RecipeInstructions": first["steps"],
        }
        | {"RecipeIngredientParts": ["ground pork", "egg", "garlic"]},
        {"RecipeId": second["id"], "Name": "Toast", "RecipeInstructions": ["Toast the bread."]}
        | {"RecipeIngredientParts": ["bread"]},
    ]
    (root / "irkaal.json").write_text(json.dumps(theirs))
    shutil.copyfile(FOOD_COM, root / "RAW_recipes.csv")
    return first["id"], second["id"]


@pytest.fixture(scope="module")
def joined(tmp_path_factory):
    own = [recipe("1001", None, ["1 leek"], Gericht="Stew", url=ADDRESS, tags=["homely"])]
    root = workspace_of(tmp_path_factory.mktemp("joined"), own, baselines={"score": False})
    sources = {
        "mine": {"path": "recipes.jsonl", "columns": {"title": "Gericht"}, "terms": "Lab only."},
        "food": "RAW_recipes.csv",
        "kaggle": {"path": "irkaal.json"},
    }
    assert write_dumps(root)[0] == "1001"
    configure(root, corpora={CORPUS: {"sources": sources}})
    build(root)
    return root


def test_ids_stay_distinct_and_lead_back_to_their_sources(joined):
    recipes = released(joined, CORPUS, "recipes").filter(source_id="1001").sort("id")
    assert recipes.select("id", "source", "cluster", "url").rows() == [
        ("food:1001", "food", "food:1001", None),
        ("kaggle:1001", "kaggle", "food:1001", None),
        ("mine:1001", "mine", "mine:1001", ADDRESS),
    ]
    assert recipes["tags"][2].to_list() == ["homely"]


def test_the_card_and_the_report_show_each_source_and_the_copies_between_them(joined):
    card = (joined / "release" / CORPUS / "README.md").read_text()
    total = len(released(joined, CORPUS, "recipes"))
    assert f"| mine | 1 | {1 / total:.1%} | – | Lab only. | – |" in card
    assert f"| kaggle | 2 | {2 / total:.1%} | cc0-1.0 | CC0." in card
    assert "Majumder" in card
    assert "| kaggle | 1 | – | 0 |" in card
    assert DatasetCard(card).data["license"] == "unknown"
    page = (joined / "reports" / f"{CORPUS}.html").read_text()
    row = re.search(r'<td class="name">kaggle</td>(.*)', page)[1]
    assert re.findall(r">([^<]+)</td>", row) == ["2", f"{2 / total:.1%}", "1", "–", "0"]


def test_it_loses_its_addresses_with_its_text_and_gets_them_back(joined, command, tmp_path):
    release, bare = joined / "release" / CORPUS, tmp_path / "bare"
    command("strip", release, "--to", bare)
    recipes = pl.read_parquet(bare / "recipes")
    assert {"url", "tags", "source_id"}.isdisjoint(recipes.columns)
    assert "mine:1001" in recipes["id"]
    (bare / "notes.txt").write_text("Added on the Hub.")

    paths = {"mine": "recipes.jsonl", "food": "RAW_recipes.csv", "kaggle": "irkaal.json"}
    named = [f"{name}={path}" for name, path in reversed(paths.items())]
    for folder, given in (("named", named), ("in order", paths.values())):
        command("fill", bare, *given, "--to", tmp_path / folder, cwd=joined)
        assert bytes_under(tmp_path / folder) == bytes_under(release)
    refusal = command("fill", bare, "recipes.jsonl", "--to", tmp_path / "none", fails=True)
    assert "mine=PATH food=PATH kaggle=PATH" in refusal


def ingested(root, corpus, table="records", last="ingest"):
    configure(root, corpora={CORPUS: corpus})
    return build(root, last=last).scan(CORPUS, table).collect()


def test_files_of_two_layouts_keep_their_ids_until_one_is_taken(tmp_path):
    root = workspace_of(tmp_path, [recipe("own", "Stew", ["1 leek"])])
    first, second = write_dumps(root)
    records = ingested(root, {"path": ["RAW_recipes.csv", "irkaal.json", "recipes.jsonl"]})
    assert records.select("id", "source").rows()[0] == (first, "foodcom")
    assert records.select("id", "source", "source_id").rows()[-3:] == [
        (f"irkaal:{first}", "irkaal", first),
        (f"irkaal:{second}", "irkaal", second),
        ("own", "table", "own"),
    ]


def test_a_source_keeps_its_ids_when_it_is_alone_or_asks_to(tmp_path):
    root = workspace_of(tmp_path, [recipe("7", "Stew", ["1 leek"])])
    alone = ingested(root, {"sources": {"a": "recipes.jsonl"}})
    assert alone["id", "source", "file"].rows() == [("7", "a", "recipes.jsonl")]
    sources = {"a": {"path": "recipes.jsonl", "id_prefix": ""}, "b": "recipes.jsonl"}
    both = ingested(root, {"sources": sources})
    assert both["id", "file"].rows() == [("7", "a/recipes.jsonl"), ("b:7", "b/recipes.jsonl")]


def test_slashes_are_repaired_only_in_the_source_that_lost_them(tmp_path):
    root = workspace_of(tmp_path, [recipe("1", "Punch", ["12 cups milk"])])
    damaged = [recipe(str(n), "Cake", ["12 cup sugar", "14 teaspoon salt"]) for n in range(30)]
    (root / "damaged.json").write_text(json.dumps(damaged))
    sources = {"sound": "recipes.jsonl", "damaged": "damaged.json"}
    readings = ingested(root, {"sources": sources}, "readings", last="normalize")
    assert {
        line: amounts[0]["quantity"] for line, amounts in readings["line", "amounts"].rows()
    } == {
        "12 cups milk": 12,
        "12 cup sugar": 0.5,
        "14 teaspoon salt": 0.25,
    }


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({}, "give a `path`, or `sources`"),
        ({"path": "a", "sources": {"b": "b"}}, "move `path` under the source"),
        ({"sources": {"a": {"path": "a", "card": {}}}}, "no setting 'card'"),
        ({"sources": {name: {"path": "a", "pairs": "p"} for name in "ab"}}, "only one source"),
    ],
)
def test_unclear_settings_are_refused(tmp_path, corpus, message):
    with pytest.raises(RecipeDataError, match=message):
        ingested(workspace_of(tmp_path, []), corpus)
