import json
from dataclasses import asdict

import pytest

from recipedata import Recipe, edit
from recipedata.editors.display import as_text
from recipedata.food.lexicon import built_in_lexicon
from recipedata.recipe.formats.recipe_file import read_recipe


def of_lines(*lines, diet):
    return edit(Recipe("Dish", lines, ["Cook."]), diet=diet)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        ("vegan", "4 egg whites", "1/2 cup aquafaba"),
        ("vegan", "2-3 large eggs", "6-9 tbsp prepared egg replacer"),
        ("low_fat", "½ cup parmesan", "¼ cup parmesan"),
        ("low_fat", "1 cup plus 2 tbsp parmesan", "9 tbsp parmesan"),
        ("vegetarian", "6 anchovy fillets", "1 tbsp capers, drained and chopped"),
        (
            "vegetarian",
            "2 x 150g pork chops",
            "300 g extra-firm tofu, pressed and cut into 2 slabs about 3/4 inch thick",
        ),
        (
            "vegetarian",
            "2 (5 oz) cans tuna",
            "10 oz drained canned chickpeas, coarsely mashed",
        ),
        ("vegetarian", "4 chicken sausages", "4 vegetarian sausages"),
        ("vegetarian", "2 chicken bouillon cubes", "2 vegetable bouillon cubes"),
        ("vegetarian", "10 beef frankfurters", "10 vegetarian hot dogs"),
    ],
)
def test_an_amount_suits_the_substitute(diet, line, expected):
    assert of_lines(line, diet=diet).recipe.ingredients == (expected,)


def test_a_metric_recipe_gets_grams():
    edited = of_lines("2 chicken thighs", "200 g rice", diet="vegetarian")
    assert edited.recipe.ingredients[0].split(",")[0].endswith("0 g extra-firm tofu")


def test_nutrition_is_shown_before_and_after_as_an_estimate():
    edited = of_lines("1 cup heavy cream", "2 eggs", "salt", diet="low_fat")
    shown = asdict(edited)["estimated_nutrition"]
    assert shown["after"]["fat"] < shown["before"]["fat"] / 2
    assert "(an estimate, not dietary advice)\n  For low_fat: " in as_text(edited)


@pytest.mark.parametrize(
    ("known", "line", "has_estimate"),
    [(9, "1 lb zorblax", False), (4, "1 tsp zorblax", True), (3, "1 tsp zorblax", False)],
)
def test_too_little_cover_gives_no_estimate(known, line, has_estimate):
    nutrition = of_lines(*["1 cup milk"] * known, line, diet="dairy_free").estimated_nutrition
    assert bool(nutrition.before) == bool(nutrition.after) == has_estimate
    assert nutrition.unweighed == (() if has_estimate else (line,))


def test_made_up_egg_replacer_is_not_weighed_as_powder():
    assert of_lines("1 egg", diet="vegan").estimated_nutrition.after.calorie < 40


def test_a_files_items_are_split_as_a_corpuss_are(tmp_path):
    steps = [{"@type": "HowToStep", "name": "Mix", "text": "Mix it.", "url": "https://a.test/#1"}]
    row = {"title": "Dish", "ingredients": ["1 egg<br>1 cup milk"], "steps": steps}
    (path := tmp_path / "dish.json").write_text(json.dumps(row))
    recipe = read_recipe(path, built_in_lexicon())
    assert (recipe.ingredients, recipe.steps) == (("1 egg", "1 cup milk"), ("Mix it.",))
