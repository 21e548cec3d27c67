import json

import polars as pl
import pytest
from building import CORPUS, build, built, configure, recipe, workspace_of

VEGETARIAN = {"tags": ["Vegetarian"]}
RECIPES = [
    recipe("glaze", "Glaze", ["For the glaze:", "", "1 cup icing sugar"]),
    recipe("tacos", "Tacos", ["8 corn tortillas", "Filling: 1 lb minced pork"], **VEGETARIAN),
    recipe("fishy", "Slaw", ["1 cabbage", "2 tsp fish sauce"], **VEGETARIAN),
    recipe("odd", "Slaw", ["1 cabbage", "2 cups zorblat"], **VEGETARIAN),
    recipe("greased", "Vegan Bake", ["2 apples"], ["Butter the pan.", "Bake the apples."]),
    recipe("served", "Vegan Compote", ["2 apples"], ["Stew them.", "Serve with ice cream."]),
    recipe("either", "Greens", ["kale", "2 tbsp olive oil or bacon fat"], **VEGETARIAN),
    recipe("unclaimed", "Greens", ["kale", "2 tbsp olive oil or bacon fat"]),
    recipe("titled", "Paprika Chicken", ["1 tsp salt", "1 tsp paprika"]),
    recipe("hedged", "Almost Vegan Mash", ["2 potatoes", "1 tbsp margarine"]),
    recipe("soft", "Low-Fat Custard", ["2 eggs", "1 cup cream"], tags=["LOW_CARB", "diabetic"]),
    recipe("boiled", "Broth", ["2 leeks", "water to cover the beef bones"], **VEGETARIAN),
    recipe("toast", "Slices", ["2 slices gluten-free bread", "oil, for the bread"]),
    recipe("german", "Curry", ["Curry", "Paprika"], ["Das Huhn mit Sahne kochen."], **VEGETARIAN),
    recipe("sauce", "Dill-Mint Sauce", ["1 cup yogurt", "dill", "mint"], ["Stir."]),
    recipe("dip", "Leek Dip", ["2 leeks", "1 cup Dill-Mint Sauce"], ["Stir."]),
    recipe("dipped", "Carrots", ["2 carrots", "Leek Dip"], ["Chop."], tags=["dairy-free"]),
    recipe("unheard", "Carrots", ["2 carrots", "Sage-Mint Sauce"], ["Chop."]),
    recipe("beans", "Green Beans", ["1 lb green beans", "2 slices bacon"], ["Fry."]),
    recipe("plain", "Salad", ["1 lb Green Beans"], ["Boil."]),
    recipe("nothing", "Notes", ["For the top:"]),
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    root = tmp_path_factory.mktemp("diets")
    return built(root, RECIPES, last="diets", vocabulary={"min_recipes": 1})


def row(rows, **key):
    return rows.filter(**key).row(named=True, index=0)


def test_headings_and_blanks_are_counted_as_skipped(table):
    contents = row(table("contents"), id="glaze")
    assert (contents["ingredients"], contents["skipped_lines"]) == (["powdered sugar"], 2)


@pytest.mark.parametrize(
    ("id", "diet", "reason", "text"),
    [
        ("tacos", "vegetarian", "violating_line", "Filling: 1 lb minced pork"),
        ("fishy", "vegetarian", "violating_line", "2 tsp fish sauce"),
        ("odd", "vegetarian", "unknown_line", "2 cups zorblat"),
        ("greased", "dairy_free", "violating_step", "Butter the pan."),
        ("boiled", "vegetarian", "violating_line", "water to cover the beef bones"),
        ("dipped", "dairy_free", "violating_line", "Leek Dip"),
        ("german", "vegetarian", "not_english", None),
    ],
)
def test_a_contradicted_claim_is_withdrawn_and_listed(table, id, diet, reason, text):
    assert diet not in row(table("standings"), id=id)["diets"]
    conflict = row(table("conflicts"), id=id, diet=diet)
    assert (conflict["reason"], conflict["text"]) == (reason, text)


@pytest.mark.parametrize(
    ("id", "diets"),
    [
        ("toast", ["vegetarian", "gluten_free"]),
        ("german", []),
        ("dipped", ["vegetarian", "gluten_free"]),
        ("unheard", []),
        ("plain", ["vegetarian", "gluten_free", "dairy_free"]),
    ],
)
def test_a_line_is_judged_in_its_recipe_and_its_corpus(table, id, diets):
    met = row(table("standings"), id=id)["diets"]
    assert [diet for diet in met if not diet.startswith("low")] == diets


def test_recipes_that_are_not_english_are_marked(table):
    assert table("standings").filter(~pl.col("is_english"))["id"].to_list() == ["german"]


def test_a_serving_suggestion_is_only_a_caveat(table):
    label = row(table("labels"), id="served", diet="dairy_free")
    assert label["evidence"] == ["title", "ingredients"]
    assert label["caveats"] == ["Serve with ice cream."]
    assert label["caveat_reasons"][0].startswith("ice cream ")


def test_a_label_keeps_the_compliant_alternative_and_lists_its_line(table):
    label = row(table("labels"), id="either", diet="vegetarian")
    assert (label["evidence"], label["ingredients"]) == (["tag"], ["kale", "olive oil"])
    assert label["caveats"] == ["2 tbsp olive oil or bacon fat"]


@pytest.mark.parametrize(
    ("id", "diet"),
    [("unclaimed", "vegetarian"), ("titled", "vegetarian"), ("hedged", "dairy_free")],
)
def test_doubt_is_no_evidence(table, id, diet):
    assert diet not in row(table("standings"), id=id)["diets"]


def test_a_recipe_without_food_meets_no_diet(table):
    assert row(table("standings"), id="nothing")["diets"] == []


def test_a_soft_claim_stands_unless_the_figures_contradict_it(table):
    labels = table("labels").filter(pl.col("diet").str.starts_with("low"), id="soft")
    assert dict(labels.select("diet", "evidence").rows()) == {
        "low_carb": ["tag", "nutrition"],
        "low_sugar": ["tag", "nutrition"],
    }
    assert row(table("conflicts"), id="soft", diet="low_fat")["reason"] == "high_figure"


def test_banned_lists_give_reasons_and_leave_the_unknown_out(table):
    assert "anchovy" in row(table("banned"), diet="vegetarian", ingredient="fish sauce")["reason"]
    assert row(table("banned"), diet="dairy_free", ingredient="margarine")["status"] == "depends"
    assert row(table("vocabulary"), ingredient="zorblat")["recognised"] is False
    assert "zorblat" not in table("banned")["ingredient"]


def test_an_incomplete_list_proves_no_hard_diet(tmp_path):
    workspace_of(tmp_path, [recipe("a", "Salad", ["lettuce"], tags=["vegetarian", "low-fat"])])
    configure(tmp_path, corpora={CORPUS: {"path": "recipes.jsonl", "complete": False}})
    workspace = build(tmp_path, last="diets")
    assert workspace.scan(CORPUS, "standings").collect()["diets"].to_list() == [["low_fat"]]
    assert workspace.scan(CORPUS, "conflicts").collect()["reason"].to_list() == ["incomplete_list"]


def test_an_invalid_detection_is_not_coarse_but_still_breaks_a_diet(demo_copy):
    source = demo_copy / "demo" / "recipe1m"
    lines = [{"text": "1 cup rice"}, {"text": "2 tbsp butter"}]
    record = {"id": "x", "title": "Rice", "partition": "train", "ingredients": lines}
    detected = {
        "id": "x",
        "valid": [True, False],
        "ingredients": [{"text": "salt"}, {"text": "butter"}],
    }
    for name, added in (
        ("layer1.json", record | {"instructions": [{"text": "Boil it all."}]}),
        ("det_ingrs.json", detected),
    ):
        (source / name).write_text(json.dumps([*json.loads((source / name).read_text()), added]))
    workspace = build(demo_copy, "demo_recipe1m", last="diets")
    coarse, standing = (
        row(workspace.scan("demo_recipe1m", name).collect(), id="x")
        for name in ("coarse_contents", "standings")
    )
    assert "butter" in workspace.scan("demo_recipe1m", "coarse_vocabulary").collect()["ingredient"]
    assert (coarse["coarse_ingredients"], standing["violated"]) == (["salt"], ["dairy_free"])


def test_a_further_diet_needs_only_settings(tmp_path):
    table = built(
        tmp_path,
        [
            recipe("base", "Pesto", ["basil", "olive oil", "pine nuts"]),
            recipe("target", "Nut-Free Pesto", ["basil", "olive oil", "pumpkin seeds"]),
        ],
        further_diets={"nut_free": {"bans": ["tree nut", "peanut"], "titles": ["nut free"]}},
    )
    assert table("pairs").select("diet", "evidence", "removed").rows() == [
        ("nut_free", "title", ["pine nut"])
    ]
