import json

import pytest
from building import run, write_files
from typer.testing import CliRunner

from recipedata import Recipe, RecipeDataError, edit
from recipedata.cli import app
from recipedata.cli.pipelines import RECIPES
from recipedata.editors.edit import Change
from recipedata.food.lexicon import HardDiet
from recipedata.food.lexicon.verdicts import FURTHER_DIETS


def of_lines(*lines, steps=("Cook.",), title="CanonicalRecipe", **asked):
    return edit(Recipe(title, lines, steps), **asked)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        ("dairy_free", "1 ½ cups whole milk, warmed", "1 ½ cups warmed unsweetened soy milk"),
        ("dairy_free", "2 tbsp butter or olive oil", "2 tbsp dairy-free butter or olive oil"),
        ("dairy_free", "1 egg beaten with 1 tbsp milk", "1 egg beaten with 1 tbsp soy milk"),
        (
            "dairy_free",
            "1 lb processed cheese (such as Velveeta®)",
            "1 lb dairy-free processed cheese",
        ),
        ("dairy_free", "1 cup peanut butter", "1 cup peanut butter"),
        ("dairy_free", "For the butter sauce:", "For the butter sauce:"),
        ("gluten_free", "2 (8 inch) flour tortillas", "2 (8 inch) gluten-free tortillas"),
        ("gluten_free", "2 cups graham cracker crumbs", "2 cups gluten-free graham cracker crumbs"),
        ("vegetarian", "3 cups chicken or vegetable stock", "3 cups vegetable stock"),
        (
            "vegetarian",
            "1 lb shrimp, peeled and deveined",
            "1 lb king oyster mushrooms, cut into 1-inch rounds",
        ),
        (
            "vegetarian",
            "4 boneless, skinless chicken breasts, cubed",
            "1 3/4 lb extra-firm tofu, pressed and cut into bite-size pieces",
        ),
        ("vegan", "2 tbsp honey (optional)", "2 tbsp maple syrup (optional)"),
        ("low_fat", "1 lb ground beef", "1 lb 93% lean ground turkey"),
    ],
)
def test_a_line_keeps_its_amount_and_what_still_holds(diet, line, expected):
    assert of_lines(line, diet=diet).recipe.ingredients == (expected,)


def test_every_change_is_listed_with_its_reason():
    steps = ["Roast the bones.", "Boil the water.", "Add the ham."]
    result = of_lines("2 oz beef bones", "2 l water", "4 oz ham", steps=steps, diet="vegetarian")
    assert result.changes == (
        Change("ingredient", "2 oz beef bones", None, "Beef bone is beef."),
        Change("ingredient", "4 oz ham", "4 oz smoked tofu, diced", "Ham is pork."),
        Change("step", "Roast the bones.", None, "It follows the list."),
        Change("step", "Add the ham.", "Add the smoked tofu.", "It follows the list."),
    )


@pytest.mark.parametrize("asked", [{"diet": "gluten_free"}, {"remove": "peanut"}])
@pytest.mark.parametrize("line", ["1 tbsp zorblax", "2 cups 面粉", "salt and zorblax"])
def test_an_unrecognised_food_is_kept_and_never_passed(line, asked):
    result = of_lines(line, **asked)
    assert result.recipe.ingredients == (line,)
    assert (
        result.caveats[0] == f"Not recognised, so not checked for {''.join(asked.values())}: {line}"
    )


def test_an_unrecognised_food_is_flagged_beside_a_replaced_one_and_when_added():
    result = of_lines("butter and zorblax", diet="dairy_free", add="1 tsp quuxle")
    assert [caveat.partition(": ")[2] for caveat in result.caveats[:2]] == [
        "dairy-free butter and zorblax",
        "1 tsp quuxle",
    ]


def test_a_food_that_varies_by_brand_becomes_one_that_is_sure():
    result = of_lines("1 tsp Worcestershire sauce", "1 leek", diet="vegetarian")
    assert result.recipe.ingredients[0] == "1 tsp vegetarian Worcestershire sauce"


def test_a_banned_word_that_is_not_taken_for_an_ingredient_is_pointed_out():
    steps = ["Cream the flour and egg until it resembles bread crumbs.", "Fill the pie shell."]
    result = of_lines("1 cup rice flour", "1 egg", steps=steps, title="Pie", diet="gluten_free")
    assert result.caveats == (
        "A step says 'pie shell'. If that is bought, check it: pie crust is a kind of baked good, "
        "which contains wheat, which contains gluten.",
    )


def test_a_soft_diet_is_not_claimed_as_met():
    assert of_lines("1 cup olive oil", diet="low_fat").caveats == (
        "The result was not checked against a limit for low_fat. "
        "The main sources of fat are now olive oil.",
    )


def test_removing_takes_every_kind_and_flags_what_contains_it():
    lines = ["1 cup walnuts", "2 tbsp peanut butter", "2 tbsp satay sauce", "salt and pepper"]
    steps = ["Mix the walnuts, peanut butter, satay sauce, salt and pepper."]
    result = of_lines(*lines, steps=steps, remove="nuts, pepper")
    assert result.recipe.ingredients == ("2 tbsp satay sauce", "salt")
    assert result.recipe.steps == ("Mix satay sauce and salt.",)
    assert result.caveats[0] == "Peanut sauce contains peanut. It was kept."


def test_an_unrecognised_food_is_removed_by_its_words_and_takes_no_other():
    steps = ["Mix the cheddar and zorblax cheese."]
    result = of_lines("4 oz zorblax cheese", "4 oz cheddar", steps=steps, remove="zorblax cheese")
    assert result.recipe == Recipe("CanonicalRecipe", ["4 oz cheddar"], ["Mix the cheddar."])


@pytest.mark.parametrize("name", ["dairy", "Cheeses", "grated cheddar", "chedar"])
def test_a_food_to_remove_may_be_a_class_or_loosely_worded(name):
    assert of_lines("4 oz cheddar", "1 egg", remove=name).recipe.ingredients == ("1 egg",)


def test_adding_puts_a_line_in_the_list_and_its_name_in_a_step():
    result = of_lines("1 cup pecans", steps=["Stir in the pecans."], add="1/2 cup walnuts, chopped")
    assert result.recipe.ingredients == ("1 cup pecans", "1/2 cup walnuts, chopped")
    assert result.recipe.steps == ("Stir in the pecans and walnuts.",)


def test_a_request_that_changes_nothing_says_why():
    result = of_lines("1 onion", add="onions", remove="garlic")
    assert result.changes == ()
    assert result.caveats == (
        "The recipe has no garlic to remove.",
        "The recipe already has onions, so it was not added.",
    )


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "Say what to change"),
        ({"diet": "diary_free"}, "Did you mean 'dairy_free'"),
        ({"diet": "vegetarian", "add": "ham"}, "Add smoked tofu instead"),
        ({"add": "cheddar", "remove": "cheese"}, "conflicts with what is removed"),
        ({"remove": "???"}, "names no food"),
    ],
)
def test_a_request_that_cannot_be_met_is_an_error(asked, message):
    with pytest.raises(RecipeDataError, match=message):
        of_lines("1 onion", **asked)


def test_too_many_lines_are_refused():
    with pytest.raises(RecipeDataError, match="201 ingredient lines, and the limit is 200"):
        of_lines(*["1 cup milk"] * 201, diet="vegan")


TEA = "Tea\n\n1 cup milk\n1 tsp zorblax\n\nWarm the milk.\x1b[2J\n"


def test_the_command_shows_the_recipe_the_changes_and_the_caveats(tmp_path):
    (tmp_path / "tea.txt").write_text(TEA)
    shown = run("recipedata", "edit", "tea.txt", "--diet", "dairy-free", cwd=tmp_path).stdout
    assert shown.startswith("Tea\n\nIngredients\n  1 cup unsweetened soy milk\n")
    assert "  - Warm the milk.\n  + Warm the soy milk.\n" in shown
    assert "* Not recognised, so not checked for dairy_free: 1 tsp zorblax" in shown


def test_the_command_knows_a_workspaces_overrides_and_unbuilt_diets(tmp_path, monkeypatch):
    write_files(tmp_path, {})
    (tmp_path / "tea.txt").write_text(TEA)
    (tmp_path / "overrides.csv").write_text("name,is_a\nzorblax,honey\n")
    monkeypatch.chdir(tmp_path)
    shown = CliRunner().invoke(app, ["edit", "tea.txt", "--diet", "vegan", "--json"]).stdout
    assert json.loads(shown)["recipe"]["ingredients"] == [
        "1 cup unsweetened soy milk",
        "1 tsp maple syrup",
    ]
    further = RECIPES.at(tmp_path).settings.further_diets
    assert {
        name: HardDiet(diet.bans, diet.marks, diet.enabled) for name, diet in further.items()
    } == FURTHER_DIETS
