"""An edit keeps what the rest of the recipe needs, or is refused."""

import pytest

from recipedata import Recipe, edit


def edited(title, lines, steps, **asked):
    result = edit(Recipe(title, lines.split("; "), [steps]), **asked)
    recipe = result.recipe
    return " ".join(result.cannot_fit or [recipe.title, *recipe.ingredients, *recipe.steps])


def test_a_browned_roux_keeps_a_flour():
    steps = "Heat the oil, add the flour, and cook the roux to the color of a penny. Add the broth."
    text = edited("Gumbo", "1/4 cup oil; 2 tbsp flour; 6 cups broth", steps, remove="flour")
    assert "add the rice flour" in text


JELLY = "Berry Cream", "1 envelope unflavored gelatin; 2 cups apple juice; 1 cup heavy cream"
SET = "Chill until slightly thickened. Whip the cream and fold into the gelatin mixture."


@pytest.mark.parametrize(
    "first",
    ["Soften gelatin in 1 cup juice then stir in the other juice.", "Sprinkle gelatin over juice."],
)
def test_agar_boils_before_it_cools(first):
    text = edited(*JELLY, f"{first} {SET}", diet="vegetarian")
    assert text.count("for 2 minutes") == 1
    assert text.index("for 2 minutes") < text.index("lukewarm")


@pytest.mark.parametrize(
    ("last", "is_refused"),
    [("Spoon it into the turkey, and roast for 3 hours.", True), ("Serve with turkey.", False)],
)
def test_a_step_that_needs_an_unlisted_meat_is_refused(last, is_refused):
    steps = f"Fry the onion in the butter, and toss with the rice. {last}"
    text = edited(
        "Stuffing", "1 onion; 2 tbsp butter; 3 cups cooked rice", steps, diet="vegetarian"
    )
    assert ("A step needs the turkey" in text) == is_refused


@pytest.mark.parametrize(
    ("other", "steps"),
    [
        ("1/4 cup lentils", "Simmer the rice and lentils in the broth for 20 minutes."),
        ("1 turnip", "Simmer the turnip in the broth for 40 minutes. Add the rice, and cover."),
    ],
)
def test_liquid_that_another_food_needs_is_not_cut(other, steps):
    text = edited("Pilaf", f"1 cup rice; 3 cups vegetable broth; {other}", steps, diet="low_carb")
    assert "broth cannot be cut" in text


def test_no_words_of_the_old_food_are_left():
    lines, steps = "1 lb salmon; 1 tbsp oil", "Fry the salmon in the oil for 8 minutes."
    assert "Atlantic" not in edited("Seared Atlantic Salmon", lines, steps, diet="vegetarian")
    lines, steps = (
        "2 cups spinach; 1 tbsp tamari or soy sauce",
        "Toss spinach with tamari or soy sauce.",
    )
    assert edited("Greens", lines, steps, diet="gluten_free").endswith("spinach with tamari.")


def test_a_mark_follows_the_whole_amount():
    lines, steps = "4 (or more) slices brioche or egg bread", "Toast the brioche."
    assert "4 (or more) dairy-free" in edited("Toast", lines, steps, diet="dairy_free")
