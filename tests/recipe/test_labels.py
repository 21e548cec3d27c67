import pytest

from recipedata import Recipe, RecipeDataError, label, load_lexicon
from recipedata.food.lexicon import ALLERGENS, HardDiet, read_lexicon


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
