"""JSON-LD is read as schema.org defines it."""

import pytest

TEA = {
    "@type": "Recipe",
    "name": "Tea",
    "recipeIngredient": ["1 tea bag"],
    "recipeInstructions": ["Steep."],
}
SYRUP = TEA | {
    "name": "Syrup",
    "author": "Someone",
    "recipeIngredient": ["1 cup honey"],
    "recipeInstructions": "Warm.",
}


def node(kind, **fields):
    return {"@type": kind, **fields}


@pytest.fixture
def record(read, write):
    def record(*nodes, **fields):
        block = {"@graph": [TEA | fields, *nodes]}
        return read(write("a.json", block)).records.row(0, named=True)

    return record


def test_a_recipe_in_a_section_adds_its_lines_and_steps(record):
    found = record(recipeInstructions=[node("HowToSection", itemListElement=[SYRUP]), "Steep."])
    assert found["lines"] == ["1 tea bag", "Syrup:", "1 cup honey"]
    assert found["steps"] == ["Syrup:", "Warm.", "Steep."]


def test_list_items_go_by_position_and_keep_their_tips(record):
    parts = [node("HowToDirection", text="Steep."), node("HowToTip", text="Add milk.")]
    items = [
        node("ListItem", position="10", item=node("HowToStep", itemListElement=parts)),
        node("ListItem", position=2, item=node("HowToStep", text="Boil.")),
    ]
    found = record(recipeInstructions=node("ItemList", itemListElement=items))
    assert found["steps"] == ["Boil.", "Steep.", "Add milk."]


def test_values_with_units(record):
    values = [
        node("PropertyValue", name="sugar", value="3/4", unitCode="G21"),
        node("PropertyValue", name="eggs", minValue=1, maxValue=2, unitCode="H87"),
        node("HowToSupply", name="tea", requiredQuantity={"value": 5, "unitCode": "GRM"}),
    ]
    assert record(recipeIngredient=values)["lines"] == ["3/4 cup sugar", "1-2 eggs", "5 g tea"]


def test_references_and_values(record):
    found = record(
        {"@id": "#boil", "@type": "HowToStep", "text": {"@value": "Boil."}},
        {"@id": "#figures", "calories": "9 kcal", "servingSize": "100 g"},
        name={"@value": "Chai", "@language": "en"},
        recipeInstructions={"@list": [{"@id": "#boil"}]},
        nutrition={"@id": "#figures"},
    )
    assert (found["title"], found["steps"], found["calorie"]) == ("Chai", ["Boil."], 9)
    assert found["nutrition_basis"] == "kcal and g per 100 g"


def test_a_missing_or_circular_reference_is_a_reject(read, write):
    steps = {"recipeInstructions": ["Boil.", {"@id": "#a"}]}
    result = read(write("a.jsonl", [TEA | steps, TEA | steps | {"@id": "#a"}]))
    assert result.reasons == [(1, "unknown_reference"), (2, "too_deep")]


def test_tags(record):
    diets = ["schema:GlutenFreeDiet", {"@id": "http://schema.org/LowFatDiet"}]
    found = record(keywords=["vegan, hot", node("DefinedTerm", name="tea")], suitableForDiet=diets)
    assert found["tags"] == ["vegan", "hot", "tea", "gluten free", "low fat"]
