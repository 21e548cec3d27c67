"""`recipedata label`, and that it, `label` and a build agree."""

import json
import re

import polars as pl
import pytest
from building import CHECKOUT, released, run
from typer.testing import CliRunner

from recipedata import Recipe, RecipeDataError, label
from recipedata.cli import app
from recipedata.dataset.labelling import corpus

TEA = {"id": "t", "title": "=Tea", "ingredients": ["1 cup milk"], "steps": ["Warm it."]}
RICE = {"id": "r", "title": "Rice\x1b[2J", "ingredients": ["1 cup rice"], "steps": ["Boil it."]}
BROKEN = {"id": "b", "title": "Broken", "ingredients": ["1 cup rice"], "steps": []}


def command(*arguments):
    return CliRunner().invoke(app, ["label", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def recipes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "recipes.jsonl").write_text("\n".join(map(json.dumps, (TEA, BROKEN, RICE))))
    return file


def test_one_recipe_is_shown_with_its_reasons(tmp_path):
    (file := tmp_path / "tea.md").write_text(
        "# Tea\n## Ingredients\n- 1 cup milk\n## Steps\nWarm it."
    )
    said = command(file).stdout
    assert re.search(r'milk +contains\n +Line "1 cup milk": milk is dairy', said)
    assert re.search(r"egg +not_found", said)
    assert "In all: 149 kcal" in said
    assert "may still be there" in said
    assert not re.search(r"(?i)\bsafe|free of", said)


def test_many_are_shown_in_brief_and_as_text(recipes):
    said = command(recipes).stdout
    assert re.search(r"=Tea \(t\)\n(  .*\n)*  Allergens contains +milk\n", said)
    assert "\x1b" not in said


@pytest.mark.parametrize("suffix", ["jsonl", "parquet", "csv"])
def test_each_format_has_a_row_for_every_record(recipes, suffix, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_SIZE", 2)
    monkeypatch.setattr(corpus, "MAX_WORKERS", 1)
    for _ in range(2):
        command(recipes, "--out", out := recipes.with_name(f"labels.{suffix}"))
    rows = {"jsonl": pl.read_ndjson, "parquet": pl.read_parquet, "csv": pl.read_csv}[suffix](out)
    milk = rows["allergens.milk"] if suffix == "csv" else rows["allergens"].struct["milk"]
    assert dict(zip(rows["id"], milk, strict=True)) == {
        "t": "contains",
        "b": "unknown",
        "r": "not_found",
    }
    assert rows["title"][0] == ("'=Tea" if suffix == "csv" else "=Tea")
    assert "could not be read" in str(rows["reasons"][1])


def test_no_file_of_the_users_is_overwritten(recipes):
    (other := recipes.with_name("mine.csv")).write_text("mine")
    for out in (recipes, other):
        before = out.read_bytes()
        with pytest.raises(RecipeDataError, match=r"an input|exists already"):
            command(recipes, "--out", out)
        assert out.read_bytes() == before


def test_a_workspaces_overrides_apply(demo_copy, recipes):
    (demo_copy / "overrides.csv").write_text("name,contains\nrice,sesame\n")
    said = run("recipedata", "label", recipes, "--format", "jsonl", cwd=demo_copy).stdout
    assert json.loads(said.splitlines()[2])["allergens"]["sesame"] == "contains"


@pytest.mark.parametrize("name", ["foodcom", "recipe1m"])
def test_the_command_the_function_and_the_build_agree(demo, name, tmp_path):
    command(CHECKOUT / "recipedata" / "sample" / name, "--out", out := tmp_path / "labels.parquet")
    by_command = pl.read_parquet(out).rows_by_key("id", named=True, unique=True)
    built = released(demo, f"demo_{name}", "recipes").filter("complete")
    assert built["allergens"].struct["milk"].n_unique() > 2
    for row in built.gather_every(3).iter_rows(named=True):
        alone = label(Recipe(row["title"], row["lines"], row["steps"]))
        assert alone.allergens == row["allergens"] == by_command[row["source_id"]]["allergens"]
        for diet in ("vegetarian", "gluten_free", "dairy_free"):
            assert alone.diets[diet] == by_command[row["source_id"]]["diets"][diet]
            # A build also believes a claim, if nothing in the recipe speaks against it.
            assert alone.diets[diet] == "depends" or (alone.diets[diet] == "ok") == (
                diet in row["diets"]
            )
