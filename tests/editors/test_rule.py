import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata import Recipe, RecipeDataError, Request, edit, parse, parse_recipe, predict
from recipedata.editors.baselines import copy
from recipedata.editors.rules.excision import FOOD, HOLE, excise


def edited(rule, foods, step, **asked):
    asked = {name: (value,) for name, value in asked.items()}
    return rule([Request(Recipe("Supper", foods.split(", "), [step]), **asked)])[0].recipe


@pytest.mark.parametrize(
    ("diet", "foods", "step", "expected"),
    [
        ("dairy_free", "milk, salt", "Warm the milk.", "Warm the soy milk."),
        ("dairy_free", "cheddar", "Top with cheese.", "Top with dairy-free cheese."),
        ("dairy_free", "salt", "Butter a dish.", "Grease a dish with dairy-free butter."),
        ("dairy_free", "salt", "Pour into a buttered dish.", "Pour into a greased dish."),
        ("dairy_free", "peanut butter", "Spread the peanut butter.", "Spread the peanut butter."),
        (
            "gluten_free",
            "flour",
            "Knead on a floured board for a minute.",
            "Knead on a board dusted with gluten-free flour for a minute.",
        ),
        (
            "vegetarian",
            "chicken breast",
            "Slice a chicken breast.",
            "Slice a piece of tofu.",
        ),
        ("vegetarian", "bacon, onion", "Fry onion in the bacon grease.", "Fry onion in the oil."),
        (
            "vegetarian",
            "ground beef, pork sausage",
            "Cook until the meat is no longer pink.",
            "Heat the cooking oil in a pan. Cook until heated through.",
        ),
        (
            "vegetarian",
            "chicken broth, vegetable broth",
            "Add chicken broth or vegetable broth.",
            "Add vegetable broth.",
        ),
        ("vegetarian", "beef bone, onion", "Roast the beef bones and onion.", "Roast onion."),
        ("low_sugar", "sugar, egg", "Beat the egg and sugar.", "Beat the egg and allulose."),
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
        (
            "Spend 5 minutes frying the garlic, onion and celery.",
            ["Spend 5 minutes frying onion and celery."],
        ),
        ("Boil the celery. Add the garlic; fry until fragrant.", ["Boil the celery."]),
    ],
)
def test_a_removed_food_leaves_a_readable_step(rule, step, expected):
    recipe = edited(rule, "onion, garlic, celery", step, remove="garlic")
    assert recipe == Recipe("Supper", ["onion", "celery"], expected)


def test_a_food_named_like_a_verb_does_not_hold_a_sentence_back(rule):
    recipe = edited(rule, "butter, brown sugar", "Beat butter and brown sugar.", remove="sugar")
    assert recipe.steps == ("Beat butter.",)


def test_a_food_is_added_beside_its_like(rule):
    steps = ["Mix the flour and sugar.", "Stir in the pecans. Bake.", "Mix the milk and cocoa."]
    recipe = Recipe("Cake", ["flour", "sugar", "pecan", "milk", "cocoa powder"], steps)
    result = rule([Request(recipe, add=("walnut",))])[0].recipe
    assert result.ingredients[-1] == "walnut"
    assert result.steps == (steps[0], "Stir in the pecans and walnut. Bake.", steps[2])


def test_a_coarse_term_goes_with_all_that_it_stands_for(rule):
    recipe = Recipe("Dip", ["cheese", "onion", "zorblax"], ["Mix onion, cheddar and zorblax."])
    answers = rule([Request(recipe, remove=(term,)) for term in ("cheese", "zorblax")])
    assert [answer.recipe for answer in answers] == [
        Recipe("Dip", ["onion", "zorblax"], ["Mix onion and zorblax."]),
        Recipe("Dip", ["cheese", "onion"], ["Mix onion and cheddar."]),
    ]


GLUE = ["Add", "the", "and", "or", "with", "in", "until", "melt", "then", ",", ";", ".", "(", ")"]
BANNED = {"vegetarian": "ham", "dairy_free": "mascarpone", "gluten_free": "farro"}


@given(st.lists(st.sampled_from([*GLUE, HOLE, HOLE, f"{FOOD}salt", "mixture"]), max_size=25))
def test_any_text_loses_its_holes_and_marks(words):
    assert {HOLE, FOOD}.isdisjoint(excise(" ".join(words)))


@given(
    st.sampled_from(list(BANNED)),
    st.lists(st.sampled_from([*GLUE, *BANNED.values(), "salt"]), min_size=1, max_size=20),
)
def test_a_banned_food_survives_no_wording_without_a_caveat(diet, words):
    result = edit(Recipe("Supper", [*BANNED.values(), "salt"], [" ".join(words)]), diet=diet)
    is_left = BANNED[diet] in " ".join([*result.recipe.ingredients, *result.recipe.steps]).lower()
    assert not is_left or BANNED[diet] in " ".join(result.caveats)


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


def test_the_rule_baseline_edits_the_lines_as_edit_does():
    lines = ["2 eggs, beaten", "1 cup whole milk, warm"]
    pair = PAIR | {"diet": "vegan", "base_ingredients": ["egg", "milk"], "base_lines": lines}
    (predicted,) = predict("rule", [pair])["ingredients"].to_list()
    assert predicted == ["6 tbsp prepared egg replacer", "1 cup warm unsweetened soy milk"]
    assert (
        tuple(predicted) == edit(Recipe("Tea", lines, ["Pour."]), diet="vegan").recipe.ingredients
    )


def test_an_editor_that_needs_a_release_says_so():
    with pytest.raises(RecipeDataError, match="reads a release's recipes"):
        predict("consensus", [PAIR])


def test_edit_reviews_the_answer_of_any_editor():
    toast = Recipe("Toast", ["1 tbsp butter", "1 cup zorblax"], ["Spread the butter."], ["Mine."])
    result = edit(toast, diet="dairy_free", editor=copy)
    assert (result.recipe, result.recipe.notes, result.changes) == (toast, ("Mine.",), ())
    said = " ".join(result.caveats)
    assert "'1 tbsp butter' is not dairy_free" in said
    assert "A step still says 'butter'" in said
    assert "not checked for dairy_free: 1 cup zorblax" in said


@pytest.mark.parametrize(
    "call",
    [
        lambda: edit({"title": "Tea"}, diet="vegan"),
        lambda: edit(Recipe("Tea", ["milk"], []), diet=[None]),
        lambda: edit(Recipe("Tea", ["milk"], []), add=3),
        lambda: Recipe(None, [], []),
        lambda: parse([None]),
        lambda: parse_recipe(None),
        lambda: predict(copy, None),
        lambda: predict(lambda _: None, [PAIR]),
    ],
)
def test_a_wrong_type_is_named(call):
    with pytest.raises(RecipeDataError, match=r"None|3|title|rows of one split"):
        call()


def test_half_of_an_emoji_in_an_answer_is_replaced():
    predictions = predict(lambda _: [Recipe("Tea", ["tea \ud83c"], ["Pour \ud83c"])], [PAIR])
    assert predictions.row(0)[1:] == (["tea \ufffd"], ["Pour \ufffd"])
