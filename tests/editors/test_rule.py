import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata import Recipe, RecipeDataError, Request, predict
from recipedata.editors.rules.coarse_rule import edit_coarse
from recipedata.editors.rules.excision import FOOD, HOLE, excise
from recipedata.recipe.request import copy


def edited(rule, foods, step, **asked):
    asked = {name: (value,) for name, value in asked.items()}
    return rule([Request(Recipe("CanonicalRecipe", foods.split(", "), [step]), **asked)])[0]


@pytest.mark.parametrize(
    ("diet", "foods", "step", "expected"),
    [
        ("dairy_free", "milk, salt", "Warm the milk.", "Warm the soy milk."),
        ("dairy_free", "cheddar", "Top with cheese.", "Top with dairy-free cheese."),
        ("dairy_free", "salt", "Butter a dish.", "Coat a dish with dairy-free butter."),
        ("dairy_free", "salt", "Pour into a buttered dish.", "Pour into a greased dish."),
        ("dairy_free", "peanut butter", "Spread the peanut butter.", "Spread the peanut butter."),
        (
            "gluten_free",
            "flour",
            "Knead on a floured board for a minute.",
            "Knead on a dusted board (use gluten-free flour) for a minute.",
        ),
        (
            "vegetarian",
            "chicken breast",
            "Slice a chicken breast.",
            "Slice a piece of extra-firm tofu.",
        ),
        ("vegetarian", "bacon, onion", "Fry onion in the bacon grease.", "Fry onion in the oil."),
        (
            "vegetarian",
            "ground beef, pork sausage",
            "Cook until the meat is no longer pink.",
            "Cook until the vegetarian meat is heated through.",
        ),
        (
            "vegetarian",
            "chicken broth, vegetable broth",
            "Add chicken broth or vegetable broth.",
            "Add vegetable broth.",
        ),
        ("vegetarian", "beef bone, onion", "Roast the beef bones and onion.", "Roast onion."),
        ("low_sugar", "sugar, egg", "Beat the egg and sugar.", "Beat the egg and erythritol."),
    ],
)
def test_steps_follow_the_list(rule, diet, foods, step, expected):
    assert edited(rule, foods, step, diets=diet).steps == (expected,)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Add the onion, garlic, and celery.", ["Add the onion and celery."]),
        ("Add the onion, celery and 2 cloves of minced garlic.", ["Add the onion and celery."]),
        ("Peel the garlic. Chop the onion.", ["Chop the onion."]),
        ("Add the garlic; stir in the celery.", ["Stir in the celery."]),
        ("Bake 20 minutes, or until the garlic is soft.", ["Bake 20 minutes."]),
        ("Stir the garlic mixture.", ["Stir the mixture."]),
        ("Crush the garlic.", []),
    ],
)
def test_a_removed_food_leaves_a_readable_step(rule, step, expected):
    recipe = edited(rule, "onion, garlic, celery", step, remove="garlic")
    assert recipe == Recipe("CanonicalRecipe", ["onion", "celery"], expected)


def test_a_food_is_added_beside_its_like(rule):
    steps = ["Mix the flour and sugar.", "Stir in the pecans. Bake.", "Mix the milk and cocoa."]
    recipe = Recipe("Cake", ["flour", "sugar", "pecan", "milk", "cocoa powder"], steps)
    (result,) = rule([Request(recipe, add=("walnut",))])
    assert result.ingredients[-1] == "walnut"
    assert result.steps == (steps[0], "Stir in the pecans. Add the walnut. Bake.", steps[2])


def test_a_coarse_term_goes_with_all_that_it_stands_for(lexicon):
    members = [["cheese", "cheddar_cheese"], ["onion"], ["zorblax"]]
    vocabulary = pl.DataFrame({"ingredient": [m[0] for m in members], "members": members})
    recipe = Recipe("Dip", ["cheese", "onion", "zorblax"], ["Mix onion, cheddar and zorblax."])
    requests = [Request(recipe, remove=(term,)) for term in ("cheese", "zorblax")]
    assert edit_coarse(requests, vocabulary, lexicon) == [
        Recipe("Dip", ["onion", "zorblax"], ["Mix onion and zorblax."]),
        Recipe("Dip", ["cheese", "onion"], ["Mix onion and cheddar."]),
    ]


GLUE = ["Add", "the", "and", "or", "with", "in", "until", "melt", "then", ",", ";", ".", "(", ")"]
BANNED = {"vegetarian": "ham", "dairy_free": "mascarpone", "gluten_free": "couscous"}


@given(st.lists(st.sampled_from([*GLUE, HOLE, HOLE, f"{FOOD}salt", "mixture"]), max_size=25))
def test_any_text_loses_its_holes_and_marks(words):
    assert {HOLE, FOOD}.isdisjoint(excise(" ".join(words)))


@given(
    st.sampled_from(list(BANNED)),
    st.lists(st.sampled_from([*GLUE, *BANNED.values(), "salt"]), min_size=1, max_size=20),
)
def test_a_banned_food_survives_no_wording(rule, diet, words):
    recipe = edited(rule, ", ".join([*BANNED.values(), "salt"]), " ".join(words), diets=diet)
    assert BANNED[diet] not in " ".join([*recipe.ingredients, *recipe.steps]).lower()


PAIR = {
    "pair_id": "p",
    "diet": "dairy_free",
    "base_title": "Tea",
    "base_ingredients": ["milk"],
    "base_steps": ["Pour."],
    "target_ingredients": ["soy milk"],
    "target_steps": ["Secret."],
}


def test_an_editor_is_shown_the_base_and_the_diet_only():
    seen = []
    predictions = predict(lambda requests: seen.extend(requests) or copy(requests), [PAIR])
    assert seen == [Request(Recipe("Tea", ["milk"], ["Pour."]), diets=("dairy_free",))]
    assert predictions.to_dicts() == [{"pair_id": "p", "ingredients": ["milk"], "steps": ["Pour."]}]


@pytest.mark.parametrize(
    ("editor", "examples", "message"),
    [
        (lambda requests: [], [PAIR], "one Recipe for each of its 1 requests"),
        (lambda requests: ["Tea"], [PAIR], r"It gave 1 of \['str'\]"),
        (lambda requests: [Recipe("Tea", "milk", [])], [PAIR], "must be a list of strings"),
        (copy, [{"id": "r"}], "rows of one split"),
        (copy, {"test": [PAIR]}, "rows of one split"),
    ],
)
def test_a_misused_interface_says_how(editor, examples, message):
    with pytest.raises(RecipeDataError, match=message):
        predict(editor, examples)
