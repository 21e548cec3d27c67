"""Words that an edit once left behind or garbled, and dishes that it once spoiled."""

import pytest

from recipedata import Recipe, edit
from recipedata.editors.rules.proofreading import garbled, said_once

VEG, FAT, CARB = ({"diet": diet} for diet in ("vegetarian", "low_fat", "low_carb"))
JULEP = ("Rum Cooler", "2 oz rum; 1 oz simple syrup; 4 oz soda water", "Stir in a glass over ice.")


def edited(request, title, lines, steps):
    return edit(Recipe(title, lines.split("; "), [steps]), **request)


@pytest.mark.parametrize(
    ("request_", "title", "lines", "steps", "has", "lacks"),
    [
        (
            VEG,
            "Onion Relish",
            "2 onions; 1/2 cup beef broth",
            "Simmer the onions in the broth. Serve with rice, fish, or greens.",
            "rice",
            "fish",
        ),
        (
            {"diet": "dairy_free"},
            "Leek Sauce",
            "2 leeks; 1 tsp chili flakes; 1 cup heavy cream; 1 tsp salt",
            "Fry the leeks. Add chili flakes (to taste), cream, and salt, and simmer.",
            "coconut cream",
            ", cream,",
        ),
        (
            VEG,
            "Radish Soup",
            "10 dried anchovies; 6 cups water; 1 lb daikon",
            "Simmer the anchovies in the water for 15 minutes. Discard the anchovies. "
            "Add the daikon, and simmer until tender.",
            "shiitake",
            "caper",
        ),
        (
            FAT,
            "Eggs in Tomato",
            "4 tbsp olive oil; 2 cups tomatoes; 4 eggs",
            "Simmer the tomatoes in the oil. Make wells in the mixture for the eggs. "
            "Cover, and cook the eggs for 5 minutes.",
            "4 eggs",
            "whites",
        ),
        (
            CARB,
            "Cornbread",
            "2 cups flour; 2 cups cornmeal; 1 cup sugar; 2 eggs; 2 cups milk; 1 tbsp baking powder",
            "Mix all ingredients. Bake the batter at 425°F for 25 minutes.",
            "2 cups cornmeal",
            "almond flour",
        ),
        (
            VEG,
            "Stir-Fry",
            "1 lb flank steak, cut across the grain into strips; 1 tsp meat tenderizer; 1 tbsp oil",
            "Sprinkle the steak with the meat tenderizer. Fry the steak in the oil.",
            "seitan, cut into strips",
            "tenderizer",
        ),
        (
            VEG,
            "Pilaf",
            "1 package chicken-flavored rice mix; 2 cups water",
            "Cook the chicken-flavored rice mix in the water.",
            "vegetarian",
            "chicken",
        ),
        (
            VEG,
            "Stew",
            "1 lb shrimp; 12 clams; 4 cups tomato sauce",
            "Simmer the clams in the tomato sauce. Add the shrimp, and simmer for 3 minutes.",
            "Add the king oyster",
            "the mushrooms",
        ),
        (
            VEG,
            "Cabbage",
            "4 slices bacon; 1 cabbage",
            "Fry the bacon in a skillet. Stir the cabbage into the bacon and drippings, and cook.",
            "bacon and oil",
            "drippings",
        ),
        (
            VEG,
            "Baked Cod",
            "1 lb cod fillet, skin, bones, and bloodline removed; 1 tbsp oil",
            "Brush the cod with the oil, and bake for 15 minutes.",
            "tofu, pressed",
            "bloodline",
        ),
        (
            {"diet": "vegan"},
            "Supper",
            "9 oz spinach and ricotta tortellini",
            "Boil the tortellini.",
            "9 oz vegan spinach and ricotta tortellini",
            "cheese",
        ),
        (
            {"remove": "black pepper"},
            "Radishes",
            "12 radishes; 1 tbsp salt; 1 tsp black pepper",
            "Stir together salt and pepper and serve with the radishes.",
            "Serve the salt with",
            "together",
        ),
        (
            {"remove": "flour"},
            "Gumbo",
            "1/2 cup flour; 1/2 cup oil; 1 lb okra; 6 cups broth",
            "Make a roux of the flour and oil. Stir until dark brown. "
            "Add the okra and broth, and simmer.",
            "rice flour",
            "cornstarch",
        ),
        (
            FAT,
            "Burgers",
            "1 lb ground beef; 1 tsp salt",
            "Shape the beef and salt into patties. Grill for 3 minutes per side.",
            "5 to 7 minutes per side",
            "3 minutes",
        ),
        (
            {"add": "egg"},
            "Pear Crisp",
            "4 pears; 1 cup flour; 1/2 cup sugar; 1/2 cup butter",
            "Put the pears in a dish. Crumble the butter with the flour and sugar. "
            "Tip it over the pears. Bake for 40 minutes.",
            "sugar. Stir in the beaten egg",
            "Brush",
        ),
    ],
)
def test_the_edit_is_whole(request_, title, lines, steps, has, lacks):
    result = edited(request_, title, lines, steps)
    text = " ".join([*result.recipe.ingredients, *result.recipe.steps])
    assert not result.cannot_fit
    assert has in text
    assert lacks not in text


@pytest.mark.parametrize(
    ("request_", "recipe", "why"),
    [
        ({"add": "onion"}, JULEP, "no place"),
        ({"add": "yogurt"}, JULEP, "lumps"),
        (
            VEG,
            ("Demi-Glace", "4 lb chicken wings; 4 quarts water", "Simmer the wings in the water."),
            "stock of",
        ),
        (
            VEG,
            (
                "Lamb Soup",
                "2 lb lamb shanks; 6 cups water",
                "Simmer the lamb in the water. Strain the broth.",
            ),
            "broth of",
        ),
    ],
)
def test_a_dish_that_would_be_spoiled_is_refused(request_, recipe, why):
    assert why in " ".join(edited(request_, *recipe).cannot_fit)


def test_a_banned_word_that_stays_in_a_suggestion_gets_a_caveat():
    steps = "Simmer the onions in the milk. Good with apples, cream, or nuts."
    result = edited({"diet": "dairy_free"}, "Relish", "2 onions; 1 tbsp oil", steps)
    assert any("'cream'" in caveat for caveat in result.caveats)


@pytest.mark.parametrize(
    "new", ["toast into strips.", "Simmer until shreds.", "Mix together salt."]
)
def test_a_sentence_that_lost_a_part_is_a_fault(new):
    assert list(garbled(["Cook it."], [new])) == [new]


def test_a_longer_name_is_no_repeat():
    assert said_once("", "Add soy milk and milk.") == "Add soy milk and milk."
