import pytest

from recipedata import Recipe, edit

VEG, GLUTEN, DAIRY = "vegetarian", "gluten_free", "dairy_free"


def edited(diet, lines, step="Serve."):
    return edit(Recipe("Supper", [*lines.split("; "), "1 leek"], [step]), diet=diet)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        (VEG, "7 bacon slices", "7 vegetarian bacon slices"),
        (VEG, "3 (16 oz) cartons beef broth", "3 (16 oz) cartons vegetable broth"),
        (VEG, "a 2-pound fillet of beef", "2 lb portobello mushrooms"),
        (VEG, "1 lb shrimp - peeled, deveined and diced", "1 lb king oyster mushrooms, diced"),
        (VEG, "9 oz peeled shrimp", "9 oz king oyster mushrooms"),
        (VEG, "2 lb 85/15 ground beef", "2 lb vegetarian ground beef"),
        (VEG, "1 can tuna, drained and flaked", "1 can chickpeas, drained and mashed"),
        (VEG, "1 cup oysters, chopped and liquid reserved", "1 cup oyster mushrooms, chopped"),
        (VEG, "1 can condensed cream of chicken soup", "1 can condensed cream of mushroom soup"),
        (VEG, "2 packs chicken ramen noodles", "2 packs vegetarian ramen noodles"),
        ("vegan", "4 hard-boiled eggs, peeled and sliced", "7 oz firm tofu, sliced"),
        (GLUTEN, "2 packs ramen noodles with flavor packets", "2 packs rice noodles"),
        (GLUTEN, "3 cups bread cubes from a country loaf", "3 cups gluten-free bread cubes"),
        (GLUTEN, "8 sheets fresh or frozen wheat phyllo", "8 sheets gluten-free phyllo dough"),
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
        (DAIRY, "1 cup half-and-half", "Add the leek and half of it.", None),
        (VEG, "4 potatoes; 2 slices bacon", "Lay the potatoes, skin side down, on a tray.", None),
    ],
)
def test_a_step_names_the_right_food(diet, lines, step, expected):
    assert edited(diet, lines, step).recipe.steps == (expected or step,)


@pytest.mark.parametrize(
    ("diet", "lines", "step", "caveat"),
    [
        (GLUTEN, "1 pack ramen noodles", "Stir in the flavor packet.", "Leave out any flavor"),
        (GLUTEN, "1 pack ramen noodles", "Add the ramen noodle seasoning packet.", "Leave out any"),
        (DAIRY, "1 cup milk", "Fold in the crme frache.", "may be crème fraîche"),
        (DAIRY, "1 cup light cream; 1 cup heavy cream", "Warm the cream.", " or coconut "),
        (GLUTEN, "1 cup flour", 'You may "flour" the tin with cocoa.', "still says 'flour'"),
        (VEG, "2 lb pork ribs", "Score each of the ribs.", "still says 'ribs'"),
        (VEG, "1 lb skirt steak", "Boil the beef ingredients.", "still says 'beef'"),
    ],
)
def test_a_doubtful_step_stays_with_a_caveat(diet, lines, step, caveat):
    result = edited(diet, lines, step)
    assert result.recipe.steps == (step,)
    assert any(caveat in one for one in result.caveats)


def test_broth_comes_with_no_packet():
    result = edited(VEG, "1 cup beef broth; 1 box macaroni", "Add the cheese packet.")
    assert not any("sold with" in caveat for caveat in result.caveats)


def test_a_line_that_stands_for_another_recipe_stays_with_a_caveat():
    result = edited(VEG, "Trout Brine; 1 lb trout")
    assert result.recipe.ingredients[0] == "Trout Brine"
    assert any("Trout Brine" in caveat for caveat in result.caveats)
