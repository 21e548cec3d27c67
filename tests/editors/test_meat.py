"""What replaces meat and fish: how much, in what pieces, with which fat and until when."""

import pytest

from recipedata import Recipe, edit


def edited(lines, step, title="Supper", diet="vegetarian"):
    result = edit(Recipe(title, lines.split("; "), [step]), diet=diet)
    assert result.cannot_fit == ()
    return result.recipe


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 turkey cutlets, diced", "1 lb extra-firm tofu, pressed and cut into bite-size pieces"),
        ("8 chicken drumsticks", "2 lb extra-firm tofu, pressed and cut into 8 thick slabs"),
        ("6 (1 pound) rib-eye steaks", "3 lb seitan, cut into 6 steaks about 3/4 inch thick"),
        ("2 (1 pound) flank steaks", "2 lb seitan, cut into steaks about 3/4 inch thick"),
        ("3 lb chicken drumsticks and thighs", "2 lb extra-firm tofu, pressed and cut into thick"),
        ("4 pheasant breasts", "1 1/2 lb extra-firm tofu, pressed and cut into 4 slabs"),
        ("1 (12 ounce) can ham, cubed", "12 oz smoked tofu, diced"),
        ("1 lb pork, cut in 1 inch pieces", "1 lb extra-firm tofu, pressed and cut into bite"),
        ("1 lb ground beef, cooked", "1 lb plant-based ground meat, browned"),
        ("1 cup clamato", "1 cup tomato juice"),
        ("1 cup chicken gravy", "1 cup vegetarian gravy"),
    ],
)
def test_a_substitute_is_sold_and_feeds_as_many(line, expected):
    recipe = edited(f"{line}; 1 tbsp oil", "Cook all the ingredients in a pan for 20 minutes.")
    assert recipe.ingredients[0].startswith(expected)


def test_a_dish_that_is_halved_gets_half_the_salt():
    recipe = edited("6 (1 pound) strip steaks; 4 tbsp salt", "Salt the steaks, and grill them.")
    assert "2 tbsp salt" in recipe.ingredients


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (
            "Grill the chicken until chicken is tender and reaches 180 degrees F, 12 minutes.",
            "Grill the tofu until browned and hot, 12 minutes.",
        ),
        (
            "Bake the chicken until the chicken yields to a spoon and the onion is soft.",
            "Bake the tofu until the onion is soft.",
        ),
        (
            "Fry the chicken until the chicken is no longer pink and is golden, then serve.",
            "Fry the tofu until the tofu is golden, then serve.",
        ),
        (
            "Simmer the chicken until the sauce thickens and the chicken is tender, 2 hours.",
            "Simmer the tofu until the sauce thickens, 2 hours.",
        ),
        (
            "Trim the chicken and pat dry. Bake for 20 minutes. The chicken will shrink a lot.",
            "Pat the tofu dry. Bake for 20 minutes.",
        ),
    ],
)
def test_a_step_asks_only_what_the_substitute_can_do(step, expected):
    assert edited("1 lb chicken breast; 1 onion; 1 tbsp oil", step).steps == (expected,)


@pytest.mark.parametrize(
    ("diet", "line", "step", "expected"),
    [
        (
            "vegetarian",
            "1 lb kielbasa",
            "Slice the kielbasa. Brown in a large skillet. Add this to the rice.",
            "Slice the vegetarian sausage. Brown in a large skillet with the cooking oil.",
        ),
        (
            "vegetarian",
            "1 lb ground beef",
            "Shape the beef into patties. Heat a skillet, and brown the beef. Serve on rice.",
            "Heat the cooking oil in a skillet,",
        ),
        (
            "low_fat",
            "1 lb ground beef",
            "Brown the beef in a large pot. Add the rice.",
            "Brown the turkey with the cooking oil in a large pot.",
        ),
    ],
)
def test_oil_goes_where_the_frying_is(diet, line, step, expected):
    assert expected in edited(f"{line}; 2 cups cooked rice", step, diet=diet).steps[0]


def test_plant_based_balls_are_baked_before_a_short_simmer():
    step = "Shape the beef into balls. Simmer them in the tomato sauce for 1 hour."
    (new,) = edited("1 lb ground beef; 2 cups tomato sauce", step).steps
    assert "balls. Bake them" in new
    assert new.endswith("for 20 minutes.")


@pytest.mark.parametrize(
    ("title", "lines", "expected"),
    [
        ("Beefy Bake", "1 lb ground beef", "Vegetarian Bake"),
        ("Dijon Cod (or any fish)", "1 lb cod", "Dijon Tofu"),
        ("Big Hamburgers Deluxe", "1 lb ground beef", "Vegetarian Big Burgers Deluxe"),
        ("Bacon Chicken", "2 slices bacon; 1 lb chicken breast", "Vegetarian Bacon Tofu"),
    ],
)
def test_a_title_keeps_no_meat(title, lines, expected):
    assert edited(lines, "Bake all the ingredients for 30 minutes.", title).title == expected


def test_meats_that_are_mixed_become_one_line():
    step = "Mix the beef, pork and veal with the egg. Bake for 1 hour."
    recipe = edited("1 lb ground beef; 1/2 lb ground pork; 1/2 lb ground veal; 1 egg", step)
    assert recipe.ingredients == ("2 lb plant-based ground meat", "1 egg")
    assert recipe.steps[0].startswith("Mix the plant-based meat with the egg.")


def test_a_whole_bird_is_replaced_unless_it_is_stuffed():
    lines = ["1 (3 pound) whole chicken", "1 tbsp oil"]
    recipe = edited("; ".join(lines), "Rub the chicken inside and out with oil. Bake for 2 hours.")
    assert recipe.ingredients[0].startswith("2 lb extra-firm tofu")
    assert recipe.steps == ("Rub the tofu all over with oil. Bake for 40 to 45 minutes.",)
    stuffed = Recipe("Supper", lines, ["Oil the cavity of the chicken. Bake for 2 hours."])
    assert edit(stuffed, diet="vegetarian").cannot_fit


def test_a_boiled_bird_is_replaced_by_weight():
    step = "Boil the chicken in the water for 1 hour. Take the meat off the bones."
    assert " lb vegetarian chicken" in edited("1 whole chicken; 8 cups water", step).ingredients[0]
