"""Each kind of fact in overrides.csv reaches the build, the commands and Python."""

import json
import shutil
from contextlib import chdir

import polars as pl
import pytest
from building import build, released
from typer.testing import CliRunner

from recipedata import load_lexicon
from recipedata.cli import app
from recipedata.cli.pipelines import RECIPES

CORPUS = "demo_recipe1m"
OVERRIDES = """name,is_a,purchase,jobs,substitutes,nutrition
zorblat,fish,,,,
butter,,,,dairy_free: avocado oil = 3/4,calorie=100|cup=200
meat,,,-protein,,
milk,,heavy cream,,,
"""


@pytest.fixture(scope="module")
def overridden(demo, tmp_path_factory):
    root = shutil.copytree(demo, tmp_path_factory.mktemp("overridden") / "demo")
    (root / "overrides.csv").write_text(OVERRIDES)
    build(root, CORPUS)
    return root


def said(root, *arguments, **options):
    with chdir(root):
        result = CliRunner().invoke(app, list(map(str, arguments)), **options)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_release_has_the_users_facts(demo, overridden):
    def facts(root):
        pairs, swaps = (released(root, CORPUS, config) for config in ("pairs", "substitutions"))
        estimates = RECIPES.at(root).scan(CORPUS, "nutrition").collect()
        butter = swaps.filter(diet="dairy_free", ingredient="butter", source="rule")
        meatless = pairs.filter(diet="vegetarian")
        return {
            "purchase": "milk" in pl.concat([pairs["added"], pairs["removed"]]).explode(),
            "jobs": meatless["closeness"].mean(),
            "substitutes": butter["substitute"][0],
            "nutrition": estimates["estimated_calorie"].mean(),
        }

    before, after = facts(demo), facts(overridden)
    assert (before["purchase"], after["purchase"]) == (True, False)
    assert after["jobs"] < before["jobs"]
    assert after["substitutes"] == "avocado oil"
    assert after["nutrition"] < before["nutrition"]
    listed = released(overridden, CORPUS, "overrides")
    assert listed.filter(name="milk")["facts"].to_list() == [["purchase: heavy cream"]]


def test_parse_edit_explain_and_python_have_them(overridden, tmp_path):
    lines = said(overridden, "parse", "-", input="1 zorblat\n1 cup butter\n").splitlines()
    zorblat, butter = map(json.loads, lines)
    assert (zorblat["ingredients"], butter["grams"]) == (["zorblat"], 200)

    recipe = tmp_path / "toast.txt"
    recipe.write_text("Toast\n\nIngredients\n1 cup butter\n\nSteps\nMelt the butter.\n")
    edited = json.loads(said(overridden, "edit", recipe, "--diet", "dairy_free", "--json"))
    assert edited["recipe"]["ingredients"] == ["3/4 cup avocado oil"]

    assert "In 100 g: 100 kcal" in said(overridden, "explain", "butter")
    assert "Counts as the purchase: heavy cream" in said(overridden, "explain", "milk")
    assert "protein" in load_lexicon().jobs("beef") - load_lexicon(overridden).jobs("beef")


def test_predict_and_evaluate_have_them(demo, overridden, tmp_path):
    release, out = demo / "release" / CORPUS, tmp_path / "rule.jsonl"
    rows = (release, "--split", "train", "--limit", 200)
    said(overridden, "predict", *rows, "--editor", "rule", "--task", "pairs", "--out", out)
    assert "avocado oil" in out.read_text()
    inside, outside = (said(root, "evaluate", *rows, out, "--json") for root in (overridden, demo))
    assert json.loads(inside) != json.loads(outside)
