"""Whole edits by the rules: each test is one kind of thing that a cook would see to."""

import pytest

from recipedata import Recipe, check, edit, label
from recipedata.food.lexicon import HardDiet, read_lexicon

CAKE = Recipe(
    "Spice Cake",
    [
        "2 cups flour",
        "1 cup sugar",
        "2 tsp baking powder",
        "3/4 cup vegetable oil",
        "2 eggs",
        "1 cup milk",
    ],
    [
        "Heat the oven to 350°F.",
        "Whisk the flour, sugar and baking powder. Beat in 3/4 cup oil, eggs and milk.",
        "Pour the batter into a tin, and bake for 35 minutes.",
    ],
)
ROLLS = Recipe(
    "Soft Rolls",
    ["3 cups flour", "2 tsp dry yeast", "1 cup warm water", "1 tsp salt"],
    [
        "Mix the flour, yeast, water and salt. Knead until smooth and elastic, 10 minutes.",
        "Let rise until doubled, 1 hour. Punch down, and shape into rolls.",
        "Let rise until doubled, 40 minutes. Bake at 400°F for 20 minutes.",
    ],
)
PANCAKES = Recipe(
    "Pancakes",
    ["1 cup flour", "1 tsp baking soda", "1 egg", "1 cup buttermilk", "1 tbsp butter"],
    ["Whisk the flour, baking soda, egg and buttermilk to a batter.", "Fry it in the butter."],
)


def recipe(title, lines, *steps):
    return Recipe(title, lines.split("; "), steps)


def parts(base, **asked):
    """The title, the list and the steps of an edit that was not refused."""
    result = edit(base, **asked)
    assert result.cannot_fit == ()
    assert all(change.why for change in result.changes)
    return result.recipe.title, "; ".join(result.recipe.ingredients), " ".join(result.recipe.steps)


def test_a_food_that_an_earlier_step_made_keeps_its_name():
    base = recipe(
        "Zucchini Bowl",
        "2 zucchini; 1 tsp salt; 2 tbsp soy sauce",
        "Cut zucchini noodles. Salt the noodles.",
        "Toss with the soy sauce.",
    )
    assert parts(base, diet="gluten_free")[2].startswith(base.steps[0])


@pytest.mark.parametrize("done", ["until a thermometer reads 160°F", "to desired doneness"])
def test_poultry_is_cooked_to_its_own_heat(done):
    base = recipe(
        "Beef Burgers",
        "1 lb ground beef; 1 tsp salt",
        f"Mix the beef and salt, and shape into patties. Grill {done}.",
    )
    title, _, steps = parts(base, diet="low_calorie")
    assert title == "Lighter Turkey Burgers"
    assert "165°F" in steps
    assert "160" not in steps


def test_a_food_that_goes_from_the_list_goes_from_the_steps():
    base = recipe(
        "Banana Shake",
        "2 bananas; 2 cups milk; 1 tbsp malted milk powder",
        "Blend the bananas and milk. Add the malt powder, and blend again.",
    )
    result = edit(base, diet="dairy_free")
    assert result.cannot_fit == ()
    assert ("malt" in " ".join(result.recipe.ingredients)) == ("malt" in result.recipe.steps[0])
    assert label(result.recipe).diets["dairy_free"] == "ok"


def test_what_was_cooked_in_a_removed_fat_is_still_cooked():
    base = recipe(
        "Hash",
        "2 tbsp butter; 4 oz bacon; 1 onion; 1 clove garlic",
        "Soften the bacon, onion and garlic gently, using the butter.",
    )
    steps = parts(base, remove="butter")[2]
    assert steps == "Soften the bacon, onion and garlic gently, using the olive oil."


def test_what_is_no_food_is_left_alone():
    lines = [*CAKE.ingredients, "2 tbsp almond butter", "a revolving cake stand"]
    last = "Set it on the cake stand, and spread it with the almond butter."
    base = Recipe(CAKE.title, lines, [*CAKE.steps, last])
    _, listed, steps = parts(base, diet=["gluten_free", "dairy_free"])
    assert listed.endswith("2 tbsp almond butter; a revolving cake stand")
    assert steps.endswith(last)


def test_steps_for_meat_are_rewritten():
    base = recipe(
        "Sticky Pork Ribs",
        "3 lb pork ribs; 1 cup barbecue sauce",
        "Remove the membrane from the ribs. Brush the ribs with the sauce, bone side down.",
        "Bake at 325°F until the meat falls off the bone, about 3 hours. Skim off the fat.",
    )
    assert parts(base, diet="vegetarian")[::2] == (
        "Sticky Tempeh",
        "Brush the tempeh with the sauce. "
        "Bake at 325°F until heated through, about 40 to 45 minutes.",
    )


def test_a_step_that_no_substitute_allows_is_a_refusal():
    base = recipe("Ribs", "3 lb pork ribs", "Bake the ribs on their bones for 3 hours.")
    assert "on their bones" in edit(base, diet="vegetarian").cannot_fit[0]


def test_cauliflower_gets_less_liquid_and_time_than_rice():
    base = recipe(
        "Pilaf",
        "1 onion; 2 cups rice; 4 cups chicken broth",
        "Fry the onion. Add the rice and 4 cups broth.",
        "Simmer until the liquid is absorbed, 20 minutes.",
    )
    assert parts(base, diet="low_carb")[1:] == (
        "1 onion; 6 cups cauliflower rice; 2/3 cup chicken broth",
        "Fry the onion. Add the cauliflower rice and 2/3 cup broth. "
        "Simmer until the liquid has cooked off, 6 to 8 minutes.",
    )


def test_almond_flour_gets_a_binder_and_less_liquid():
    _, listed, steps = parts(CAKE, diet="low_carb")
    assert all(line in listed for line in ("1 tsp xanthan gum", "3 eggs", "1/2 cup vegetable oil"))
    assert steps.startswith("Whisk the xanthan gum into the almond flour.")


def test_a_sweetener_keeps_its_form_and_exists():
    base = recipe(
        "Glaze",
        "1 cup powdered sugar; 1/4 cup pure maple syrup",
        "Stir the powdered sugar and syrup.",
    )
    listed = parts(base, diet="low_sugar")[1]
    assert listed == "1 cup powdered allulose; 1/4 cup sugar-free maple-flavored syrup"


def test_a_cake_has_less_oil_in_its_list_and_in_its_steps():
    title, listed, steps = parts(CAKE, diet="low_fat")
    assert title == "Lower-Fat Spice Cake"
    assert "1/4 cup vegetable oil; 1/2 cup unsweetened applesauce" in listed
    assert "Beat in 1/4 cup oil, applesauce, eggs and milk." in steps


def test_a_dish_that_needs_its_fat_is_refused():
    base = recipe(
        "Butter Toffee",
        "1 cup butter; 1 cup sugar; 2 tbsp water",
        "Boil the butter, sugar and water to the hard crack stage, and pour onto a tray.",
    )
    assert "as the dish needs its butter" in edit(base, diet="low_fat").cannot_fit[0]


def test_the_main_source_goes_first():
    base = recipe(
        "Meatloaf",
        "2 lb ground beef; 1/4 cup breadcrumbs; 1 (18 oz) bottle barbecue sauce",
        "Mix the beef, breadcrumbs and barbecue sauce. Bake at 350°F for 1 hour.",
    )
    result = edit(base, diet="low_carb")
    assert "sugar-free barbecue sauce" in result.recipe.ingredients[-1]
    assert result.estimated_nutrition.after.carb < result.estimated_nutrition.before.carb / 2


def test_what_was_deep_fried_is_baked():
    base = recipe(
        "Crumbed Zucchini",
        "2 zucchini; 1 egg; 1 cup breadcrumbs; 1 quart oil for frying",
        "Heat the oil in a deep-fryer to 375°F. Dip the zucchini in the egg and breadcrumbs.",
        "Fry until golden, 3 minutes. Drain on paper towels.",
    )
    _, listed, steps = parts(base, diet="low_fat")
    assert listed.endswith("2 tbsp oil, for brushing")
    assert steps.startswith("Preheat the oven to 425°F")
    assert steps.endswith("20 to 30 minutes, turning once.")


def test_a_starter_keeps_its_sugar():
    base = recipe(
        "Friendship Starter",
        "1 tsp dry yeast; 1 cup sugar; 1 cup flour; 1 cup milk",
        "Mix the yeast, sugar, flour and milk. Leave for 5 days.",
    )
    assert "The sugar feeds the yeast." in edit(base, diet="low_sugar").cannot_fit


def test_a_dough_without_gluten_is_not_elastic_and_rises_once():
    _, listed, steps = parts(ROLLS, diet="gluten_free")
    assert "psyllium husk" in listed
    assert steps.count("rise") == 1
    assert not any(word in steps.lower() for word in ("elastic", "punch", "doubled"))


def test_a_line_that_only_warns_stays_with_a_caveat():
    base = recipe("Oats", "1 cup oats (may contain nuts); 2 cups milk", "Simmer the oats and milk.")
    result = edit(base, diet="nut_free")
    assert result.recipe == base
    assert "may contain nut" in result.caveats[0]


@pytest.mark.parametrize(
    ("line", "diet", "expected"),
    [
        ("150 g yogurt (E441)", "vegetarian", "150 g vegetarian yogurt"),
        ("150 g yogurt (E441)", "vegan", "150 g plain unsweetened soy yogurt"),
        ("100 g crisps (milk)", "dairy_free", "100 g dairy-free potato chips"),
    ],
)
def test_a_food_whose_bracket_breaks_the_diet_becomes_another_brand(line, diet, expected):
    base = recipe("Snack", f"{line}; 1 apple", "Serve it all together.")
    assert parts(base, diet=diet)[1:] == (f"{expected}; 1 apple", base.steps[0])


def test_a_users_diet_borrows_a_substitute():
    lexicon = read_lexicon(diets={"no_egg": HardDiet(("egg",), ())})
    assert "3 tbsp prepared egg replacer" in parts(PANCAKES, diet="no_egg", lexicon=lexicon)[1]


def test_what_a_substitute_needs_is_in_the_recipe():
    _, listed, steps = parts(PANCAKES, diet="dairy_free")
    assert "1 cup unsweetened soy milk; 1 tbsp apple cider vinegar" in listed
    assert steps.startswith("Stir the apple cider vinegar into the soy milk")


def test_diets_and_critiques_work_together():
    asked = {"diet": ["vegan", "gluten_free", "low_fat"], "remove": "sugar", "add": "walnuts"}
    result = edit(CAKE, **asked)
    diets = label(result.recipe).diets
    assert (diets["vegan"], diets["gluten_free"], check(result.recipe)) == ("ok", "ok", [])
    assert result.recipe.ingredients[-1] == "1/2 cup finely chopped walnuts"
    assert result.recipe.steps[1].endswith("Fold in the walnuts.")
    assert {one.before for one in result.changes} <= {None, *CAKE.ingredients, *CAKE.steps}


def test_a_count_of_ingredients_follows_the_list():
    base = recipe(
        "Salsa",
        "2 tomatoes; 1 onion; 1 lime; 1 tsp salt",
        "Mix the first three ingredients. Add the salt.",
    )
    assert parts(base, remove="onion")[2] == "Mix the first 2 ingredients. Add the salt."


def test_the_next_plan_is_tried_when_one_has_a_fault():
    lines = "3 cups flour; 2 tsp yeast; 1 cup water"
    # No sentence here can take the extra water of the first plan.
    base = recipe("Loaf", lines, "Mix the flour, yeast and water. Bake for 30 minutes.")
    assert "1 1/4 cups water" in parts(base, diet="gluten_free")[1]
    base = recipe("Loaf", lines, "Mix the flour, yeast and water. Shape. Bake for 30 minutes.")
    assert "extra warm water" in parts(base, diet="gluten_free")[1]


def test_an_added_liquid_stays_out_of_hot_oil():
    chips = recipe(
        "Chips",
        "2 lb potatoes, cut in sticks; 1 quart vegetable oil; 1 tsp salt",
        "Heat the oil to 350°F. Deep-fry the potatoes for 6 minutes, and toss them with the salt.",
    )
    assert "no sauce" in edit(chips, add="water").cannot_fit[0]


def test_pasta_is_still_drained_when_the_meat_is_not():
    base = recipe(
        "Spaghetti",
        "8 oz spaghetti; 1 lb ground beef; 2 cups tomato sauce",
        "Boil the spaghetti for 10 minutes. Drain.",
        "Heat a skillet. Brown the beef in it. Drain. Add the tomato sauce and spaghetti.",
    )
    steps = parts(base, diet="vegetarian")[2]
    assert "10 minutes. Drain." in steps
    assert steps.count("Drain") == 1


def test_a_nut_butter_becomes_a_seed_butter_and_nuts_become_seeds():
    base = recipe(
        "Peanut Butter Bites",
        "1 cup peanut butter; 1/4 cup honey; 1/2 cup walnuts",
        "Mix the peanut butter and honey. Stir in the nuts, and roll into balls.",
    )
    title, lines, steps = parts(base, diet="nut_free")
    assert title == "Nut-Free Sunflower Seed Butter Bites"
    assert lines == "1 cup sunflower seed butter; 1/4 cup honey; 1/2 cup hulled pumpkin seeds"
    assert "Stir in the pumpkin seeds," in steps


def test_two_soft_diets_do_not_cut_one_food_twice():
    base = recipe(
        "Orange Cooler",
        "2 cups orange juice; 1 oz vodka; ice",
        "Stir the orange juice and vodka, and pour into a glass over ice.",
    )
    lines = parts(base, diet=["low_sugar", "low_carb"])[1]
    assert lines == "1 cup orange juice; 1 cup chilled soda water; 1 oz vodka; ice"
