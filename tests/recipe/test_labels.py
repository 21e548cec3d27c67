import polars as pl
import pytest

from recipedata import Recipe, RecipeDataError, label, load_lexicon
from recipedata.food.lexicon import ALLERGENS, HardDiet, read_lexicon
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import unlisted_foods


def labelled(lines, *steps, title="Supper", **more):
    return label(Recipe(title, lines.split("; "), steps or ["Stir."]), **more)


def test_every_diet_and_allergen_has_a_verdict_and_its_reasons():
    labels = labelled("200 g spaghetti; 2 tbsp mayonnaise; 1 tbsp butter or olive oil")
    assert set(labels.diets) == {
        *("vegetarian", "gluten_free", "dairy_free", "vegan", "nut_free"),
        *("low_carb", "low_calorie", "low_fat", "low_sugar"),
    }
    assert list(labels.allergens) == list(ALLERGENS)
    diets = [labels.diets[d] for d in ("vegetarian", "dairy_free", "vegan", "low_sugar", "low_fat")]
    assert diets == ["ok", "depends", "violates", "ok", "violates"]
    allergens = [labels.allergens[one] for one in ("wheat", "egg", "milk", "fish")]
    assert allergens == ["contains", "contains", "may_contain", "not_found"]
    # Pasta only may have egg, so it did not decide that.
    assert [(one.part, one.text) for one in labels.reasons["egg"]] == [
        ("line", "2 tbsp mayonnaise")
    ]
    assert "vegetarian" not in labels.reasons
    assert 900 < labels.nutrition.total.calorie < 1200


@pytest.mark.parametrize(
    ("lines", "step"),
    [("1 cup zorblat; 1 egg", "Stir."), ("1 egg", "Die Eier mit der Sahne verrühren und backen.")],
)
def test_what_cannot_be_read_is_unknown_and_hides_nothing_known(lines, step):
    labels = labelled(lines, step)
    assert labels.allergens == dict.fromkeys(ALLERGENS, "unknown") | {"egg": "contains"}
    assert (labels.diets["vegetarian"], labels.diets["vegan"]) == ("unknown", "violates")


def test_a_recipe_without_foods_meets_nothing():
    labels = label(Recipe("Supper", [], []))
    assert {*labels.diets.values(), *labels.allergens.values()} == {"unknown"}


@pytest.mark.parametrize(
    ("lines", "step", "diet", "verdict"),
    [
        ("1 onion", "Butter a dish.", "dairy_free", "violates"),
        ("1 onion", "Garnish with bacon.", "vegetarian", "depends"),
        (
            "1 onion",
            "Stir in Zorbwurst or other smoked sausage to serve it.",
            "vegetarian",
            "violates",
        ),
        ("1 onion", "Fry it, and add beef or lamb.", "vegetarian", "violates"),
        ("1 onion", "Fry it, and add beef or tofu.", "vegetarian", "depends"),
        ("1 onion", "Fry it, and add tofu, beef or lamb.", "vegetarian", "depends"),
        ("1 onion", "Serve with beef or lamb.", "vegetarian", "depends"),
        ("1 cup plums; 1 cup sugar", "Churn the custard and fold in.", "dairy_free", "violates"),
        ("1 cup plums; 1 cup oat milk", "Churn the custard and fold in.", "dairy_free", "ok"),
        ("1 cup plums; 1 cup sugar", "Top with the meringue.", "vegan", "violates"),
        ("1 tuna steak; Slow-roasted Tomato Sauce", "Stir.", "dairy_free", "depends"),
        ("1 tbsp oil, for the trout", "Stir.", "vegetarian", "violates"),
    ],
)
def test_steps_and_remarks_count(lines, step, diet, verdict):
    assert labelled(lines, step).diets[diet] == verdict


@pytest.mark.parametrize(
    ("step", "status"),
    [
        ("Drizzle with sesame oil.", "contains"),
        ("You can add sesame seeds.", "may_contain"),
        ("Heat the oil.", "not_found"),
    ],
)
def test_a_step_may_bring_an_allergen_that_the_list_lacks(step, status):
    labels = labelled("1 tbsp oil; 1 onion", step)
    assert labels.allergens["sesame"] == status
    assert [one.text for one in labels.reasons.get("sesame", ())] == [step] * (
        status != "not_found"
    )


@pytest.mark.parametrize(
    ("title", "verdict", "status"),
    [("Shrimp Rice", "depends", "may_contain"), ("Vegan Shrimp Rice", "ok", "not_found")],
)
def test_a_title_may_name_what_the_list_lacks(title, verdict, status):
    labels = labelled("1 cup rice", title=title)
    assert (labels.diets["vegetarian"], labels.allergens["crustaceans"]) == (verdict, status)


def test_a_note_raises_a_doubt():
    labels = label(Recipe("Supper", ["1 cup rice"], ["Boil it."], ["Stir in 1 cup of peanuts."]))
    assert (labels.allergens["peanuts"], labels.reasons["peanuts"][0].part) == (
        "may_contain",
        "note",
    )


def test_a_users_diet_may_have_an_allergens_name():
    lexicon = read_lexicon(diets={"milk": HardDiet(("rice",))})
    labels = labelled("1 cup rice", lexicon=lexicon)
    assert (labels.diets["milk"], labels.allergens["milk"]) == ("violates", "not_found")


def test_a_file_is_read_and_anything_else_refused(tmp_path):
    (file := tmp_path / "tea.txt").write_text("Tea\n\nIngredients\n1 cup milk\n\nSteps\nWarm it.")
    assert label(file, lexicon=load_lexicon()).allergens["milk"] == "contains"
    with pytest.raises(RecipeDataError, match="Give a Recipe"):
        label({"title": "Tea"})


@pytest.mark.parametrize(
    ("line", "allergen", "status"),
    [
        ("1 tsp sugar (stir it in the batter last)", "wheat", "may_contain"),
        ("1 cup sugar (plus 1 egg for the glaze)", "egg", "contains"),
        ("100 g chocolate with hazelnuts", "tree_nuts", "contains"),
        ("To scatter on the dough before proving", "wheat", "may_contain"),
        ("1 lb dough", "wheat", "contains"),
        ("2 oz apple pie liqueur", "wheat", "may_contain"),
        ("1 box barley and beef flavor mix", "soy", "unknown"),
        ("1 bag coleslaw mix", "soy", "not_found"),
    ],
)
def test_contains_is_said_only_of_what_a_line_surely_asks_for(line, allergen, status):
    assert labelled(line).allergens[allergen] == status


@pytest.mark.parametrize(
    ("lines", "step", "allergen", "status"),
    [
        ("1 cup rice", "Pour 1/2 cup satay sauce over the rice.", "peanuts", "contains"),
        ("1 cup rice", "Stir in 1 tbsp almond paste.", "tree_nuts", "contains"),
        ("1 cup rice", "Toss with 1/4 cup ranch dressing.", "milk", "contains"),
        ("1 cup rice", "Stir in 2 tablespoons store-bought pesto.", "milk", "contains"),
        ("1 cup basil; 1 tbsp oil", "Blend. Stir in the pesto.", "tree_nuts", "not_found"),
        ("4 apples", "Pour into the crust.", "wheat", "contains"),
        ("1 steak", "Sear until it has a good crust.", "wheat", "not_found"),
        ("1 cup rice", "Do not overcook the shrimp.", "crustaceans", "may_contain"),
        ("1 cup rice", "Add no more than 2 eggs.", "egg", "may_contain"),
        ("1 cup rice", "Don't skip the peanuts on top.", "peanuts", "may_contain"),
        ("1 cup rice", "Do not add any peanuts.", "peanuts", "not_found"),
        ("1 cup almond milk", "Add 1 cup cow's milk.", "milk", "contains"),
        ("1 cup coconut milk", "Stir in the condensed milk.", "milk", "contains"),
        ("1 cup coconut milk", "Stir in the warmed milk.", "milk", "not_found"),
        ("1 cup rice flour", "Add 1 cup all-purpose flour.", "wheat", "contains"),
    ],
)
def test_a_step_is_not_explained_away_by_the_list(lines, step, allergen, status):
    assert labelled(lines, step).allergens[allergen] == status
    # A build's quick search finds the same.
    recipe = ParsedRecipe.read(Recipe("Supper", lines.split("; "), [step]), load_lexicon())
    row = {"id": "r", "title": "Supper", "ingredients": list(recipe.foods), "steps": [step]}
    table = pl.DataFrame([row | {"concerns": [f"allergen {allergen}"]}])
    assert unlisted_foods(table, recipe.lexicon).is_empty() == (status == "not_found")


def test_a_dishs_name_may_hold_a_food_and_a_method_may_be_one_word():
    assert (
        labelled("1 cup rice", "Grill.", title="Egg Fried Rice").allergens["egg"] == "may_contain"
    )


def test_a_path_is_no_lexicon():
    with pytest.raises(RecipeDataError, match="load_lexicon"):
        labelled("1 egg", lexicon="workspace")
