import pytest

from recipedata import Recipe, edit

VEG, GLUTEN, DAIRY = "vegetarian", "gluten_free", "dairy_free"


def edited(diet, lines, step="Serve."):
    return edit(Recipe("Supper", [*lines.split("; "), "1 leek"], [step]), diet=diet)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        (VEG, "7 bacon slices", "7 slices of vegetarian bacon"),
        (VEG, "3 (16 oz) cartons beef broth", "3 (16 oz) cartons vegetable broth"),
        (VEG, "a 2-pound rib-eye steak", "2 lb seitan, cut into steaks about 3/4 inch thick"),
        (VEG, "2 lb 85/15 ground beef", "2 lb plant-based ground meat"),
        (VEG, "1 cup oysters, chopped and liquid reserved", "1 cup oyster mushrooms, chopped"),
        (VEG, "1 can condensed cream of chicken soup", "1 can condensed cream of mushroom soup"),
        ("vegan", "4 hard-boiled eggs, peeled and sliced", "7 oz firm tofu, sliced"),
        (
            GLUTEN,
            "2 packs ramen noodles with flavor packets",
            "2 packs gluten-free rice ramen noodles",
        ),
        (GLUTEN, "3 cups bread cubes from a country loaf", "3 cups gluten-free bread cubes"),
        (GLUTEN, "2 sheets fresh or frozen wheat puff pastry", "2 sheets gluten-free puff pastry"),
        (GLUTEN, "2 oz piloncillo (brown sugar cone)", "2 oz piloncillo (brown sugar cone)"),
    ],
)
def test_a_line_keeps_the_words_that_still_hold(diet, line, expected):
    assert edited(diet, line).recipe.ingredients[0] == expected


@pytest.mark.parametrize(
    ("diet", "lines", "step", "expected"),
    [
        (
            GLUTEN,
            "1 cup amber or dark beer",
            "Pour in the amber beer.",
            "Pour in the gluten-free amber beer.",
        ),
        (
            GLUTEN,
            "1 box yellow cake mix",
            "Grease and flour a tin.",
            "Grease and dust a tin with gluten-free flour.",
        ),
        (
            VEG,
            "1 lb stewing beef; 1 beef bouillon cube",
            "Sear the beef cubes.",
            "Sear the seitan cubes.",
        ),
        (GLUTEN, "2 rye buns", "Fill the whole-wheat buns.", "Fill the gluten-free buns."),
        (GLUTEN, "1 pack ramen noodles", "Stir in the flavor packet.", "Stir in salt to taste."),
        (GLUTEN, "1 cup flour", 'You may "flour" the tin with cocoa.', None),
        (VEG, "2 lb pork ribs", "Salt each of the ribs.", "Salt each piece of tempeh."),
        (DAIRY, "1 cup half-and-half", "Add the leek and half of it.", None),
        (VEG, "4 potatoes; 2 slices bacon", "Lay the potatoes, skin side down, on a tray.", None),
    ],
)
def test_a_step_names_the_right_food(diet, lines, step, expected):
    assert edited(diet, lines, step).recipe.steps == (expected or step,)


def test_a_name_that_has_lost_its_accents_gets_a_caveat():
    result = edited(DAIRY, "1 cup milk", "Fold in the crme frache.")
    assert any("may be crème fraîche" in caveat for caveat in result.caveats)


def test_a_line_that_stands_for_another_recipe_stays_with_a_caveat():
    result = edited(VEG, "Trout Brine; 1 lb trout")
    assert result.recipe.ingredients[0] == "Trout Brine"
    assert any("Trout Brine" in caveat for caveat in result.caveats)
