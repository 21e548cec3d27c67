"""`recipedata edit` on a whole file, and what it shows of one recipe."""

import json
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from recipedata import Recipe, RecipeDataError, edit, evaluate, predict
from recipedata.cli import app
from recipedata.editors.answer import Answer, Change
from recipedata.editors.display import as_text
from recipedata.scoring.sampling import sample_of

MASH = {
    "id": "mash",
    "title": "Mash",
    "ingredients": ["2 lb potatoes", "1/2 cup chicken broth"],
    "steps": ["Boil the potatoes for 20 minutes.", "Mash them with the chicken broth."],
}
ROAST = {
    "id": "roast",
    "title": "Roast Chicken",
    "ingredients": ["1 whole chicken"],
    "steps": ["Truss the chicken, and roast it at 400F for an hour.", "Carve the chicken."],
}
PEAS = {"id": "peas", "title": "Peas", "ingredients": ["2 cups peas"], "steps": ["Boil the peas."]}


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def saved(*records, name="in.jsonl"):
    lines = (one if isinstance(one, str) else json.dumps(one) for one in records)
    Path(name).write_text("\n".join(lines))
    return name


def rows(text):
    return list(map(json.loads, text.splitlines()))


def test_every_record_has_a_line_that_label_and_check_read():
    long = MASH | {"id": "long", "ingredients": [f"{n} peas" for n in range(1, 202)]}
    file = saved(MASH, '{"title": "Torn', ROAST, PEAS, long)
    printed = run("edit", file, "--diet", "vegetarian", "--out", "out.jsonl", status=3)
    assert "Recipes: 5 (1 edited, 1 unchanged, 1 cannot_fit, 2 unreadable)" in printed
    mash, torn, roast, peas, long = rows(Path("out.jsonl").read_text())
    assert (mash["id"], mash["ingredients"][1]) == ("mash", "1/2 cup vegetable broth")
    assert (roast["status"], roast["ingredients"]) == ("cannot_fit", ROAST["ingredients"])
    assert torn["reasons"][0].startswith("Record 2 of in.jsonl cannot be read")
    assert (bool(roast["reasons"]), peas["reasons"], long["ingredients"]) == (True, [], [])

    labels = rows(run("label", "out.jsonl", "--format", "jsonl"))
    verdicts = [one["diets"]["vegetarian"] for one in labels]
    assert verdicts == ["ok", "unknown", "violates", "ok", "unknown"]
    checked = rows(run("check", "out.jsonl", "--json", status=1))
    assert (len(checked), checked[0]["id"], checked[0]["findings"]) == (5, "mash", [])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--diet", "vegan"], "It may not be vegan"),
        (["--remove", "nuts"], "Not recognised: 1 cup zorblax"),
    ],
)
def test_a_line_that_is_not_recognised_makes_its_recipe_uncertain(options, reason):
    odd = PEAS | {"ingredients": ["2 cups peas", "1 cup zorblax"], "steps": ["Boil everything."]}
    known, unknown = rows(run("edit", saved(PEAS, odd), *options))
    assert (known["status"], unknown["status"]) == ("unchanged", "uncertain")
    assert unknown["reasons"][0].startswith(reason)


def test_a_file_of_one_recipe_is_shown_unless_there_is_an_out():
    assert "Changes" in run("edit", saved(MASH), "--diet", "vegetarian")
    run("edit", saved(MASH), "--diet", "vegetarian", "--out", "out.jsonl")
    (label,) = rows(run("label", "out.jsonl", "--format", "jsonl"))
    assert label["diets"]["vegetarian"] == "ok"
    with pytest.raises(RecipeDataError, match="has no ingredients"):
        run("edit", saved({"title": "Mash"}, name="in.json"), "--diet", "vegan")


def test_the_input_is_never_overwritten():
    with pytest.raises(RecipeDataError, match="an input"):
        run("edit", saved(MASH, PEAS), "--diet", "vegan", "--out", "in.jsonl")


def test_fractions_that_lost_their_slash_are_edited_as_fractions():
    damaged = MASH | {"ingredients": ["1 12 lbs potatoes", "12 cup chicken broth", "12 peas"]}
    ham = PEAS | {"ingredients": ["12 lb ham", "112 cups peas"], "steps": ["Boil ham and peas."]}
    *_, last = rows(run("edit", saved(*[damaged] * 20, ham), "--remove", "lemon"))
    assert (last["status"], last["ingredients"]) == ("uncertain", ["12 lb ham", "1 1/2 cups peas"])
    first, *_ = rows(run("edit", "in.jsonl", "--diet", "vegetarian"))
    assert first["ingredients"] == ["1 1/2 lbs potatoes", "1/2 cup vegetable broth", "12 peas"]


@pytest.mark.parametrize("task", ["pairs", "critiques"])
def test_a_releases_examples_give_the_predictions_that_predict_does(demo, task):
    release = demo / "release" / "demo_foodcom"
    examples = sample_of(pl.read_parquet(release / task / "test-00000.parquet"), 5)
    examples.write_parquet(file := "in.parquet")
    run("edit", file, "--out", "out.jsonl")
    ours, theirs = (
        evaluate(release, one, limit=5) for one in ("out.jsonl", predict("rule", examples))
    )
    # Only a file records which editor made it.
    assert ours == theirs | {"chooses_with": "recipedata check"}
    with pytest.raises(RecipeDataError, match="Leave out --diet"):
        run("edit", file, "--diet", "vegan")

    good, other = examples.head(2).to_dicts()
    bad = other | {"steps": None, "base_steps": None}
    first, *rest = rows(run("edit", saved(good, bad, "[]"), status=3))
    assert first == rows(Path("out.jsonl").read_text())[0]
    assert [one["status"] for one in rest] == ["unreadable"] * 2


def test_one_recipe_shows_its_new_title_each_reason_and_the_nutrient():
    base = Recipe("Buttery Rice", ["1 cup rice", "4 tbsp butter"], ["Boil the rice with butter."])
    light = Recipe("Light Rice", ["1 cup rice", "1 tbsp butter"], base.steps)
    change = Change("ingredient", "4 tbsp butter", "1 tbsp butter", "Rice needs little.")
    result = edit(base, diet="low_fat", editor=lambda _: [Answer(light, changes=(change,))])
    before, after = result.estimated_nutrition.before.fat, result.estimated_nutrition.after.fat
    text = as_text(result)
    assert "Title: Buttery Rice → Light Rice" in text
    assert "+ 1 tbsp butter\n    Why: Rice needs little." in text
    assert f"For low_fat: {before} → {after} g fat ({1 - after / before:.0%} less)" in text
