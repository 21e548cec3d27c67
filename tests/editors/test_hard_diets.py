"""What a hard diet's edit must leave readable: each case is one kind of slip."""

import pytest

from recipedata import Recipe, edit
from recipedata.editors.rules.proofreading import garbled

VEG, GLUTEN, DAIRY = "vegetarian", "gluten_free", "dairy_free"


def edited(diet, lines, step, title="Supper"):
    result = edit(Recipe(title, lines.split("; "), [step]), diet=diet)
    assert result.cannot_fit == ()
    return result.recipe


@pytest.mark.parametrize(
    ("diet", "lines", "step", "expected"),
    [
        (
            VEG,
            "1 lb salmon fillet; 1 lemon",
            "Bake the salmon for 15 minutes. Lay lemon on top of fillet.",
            "on top of tofu.",
        ),
        (
            VEG,
            "2 lb lamb shoulder; 1 cup jam",
            "Brush the lamb with jam and roast, basting often, for 30 minutes.",
            "with jam and roast, basting",
        ),
        (
            VEG,
            "1 lb chicken breast; 1 onion; 1 tbsp oil",
            "Fry the chicken and onion in oil until the chicken is no longer pink and the onion"
            " is soft.",
            "until the onion is soft.",
        ),
        (
            VEG,
            "4 slices bacon; 1 onion",
            "Put the bacon in a large saucepan, and cook until crisp. Add the onion.",
            "bacon with the cooking oil in",
        ),
        (
            VEG,
            "1 tbsp gelatin; 2 cups juice",
            "Stir the gelatin and juice over low heat until dissolved, 3 minutes. Chill.",
            "3 minutes. Simmer this in a saucepan for 2 minutes, stirring",
        ),
        (
            VEG,
            "2 baked potatoes; 4 slices bacon, cooked",
            "Scoop out the potatoes. Discard skins. Mash, and top with the bacon.",
            "Discard skins.",
        ),
        (
            VEG,
            "1 lb flank steak; 1 lime",
            "Grill the steak to desired doneness, and allow to cool. Add the lime.",
            "and allow to cool.",
        ),
        (
            VEG,
            "4 slices bacon; 1 onion",
            "Cook the bacon in a large pot until the grease begins to render. Add the onion.",
            "until browned and hot.",
        ),
        (
            GLUTEN,
            "1 can crescent roll dough; 1 cup jam",
            "Spread the dough with jam. Roll dough, and bake for 12 minutes.",
            ". Roll gluten-free dough, and",
        ),
        (
            GLUTEN,
            "3 cups flour; 2 tsp dry yeast; 1 cup warm water",
            "Mix the flour, yeast and water. Knead until smooth. Let rise. Bake for 30 minutes.",
            "until smooth. If the dough is stiff or dry, work in the extra warm water",
        ),
        (
            DAIRY,
            "1 cup grated Gouda; 1 cup grated Pecorino; 1 lb pasta",
            "Boil the pasta, and stir in the cheeses.",
            "the dairy-free cheeses.",
        ),
    ],
)
def test_a_step_is_whole_and_fits_the_new_food(diet, lines, step, expected):
    assert expected in " ".join(edited(diet, lines, step).steps)


def test_meat_that_is_fried_in_oil_gets_no_more():
    step = "Heat the oil in a skillet. Add the bacon, and cook until crisp."
    assert len(edited(VEG, "4 slices bacon; 1 tbsp olive oil", step).ingredients) == 2


def test_a_strained_chicken_soup_is_refused():
    lines = ["4 lb chicken, cut into pieces", "2 quarts water", "2 carrots"]
    soup = Recipe("Golden Soup", lines, ["Simmer the chicken, water and carrots. Strain."])
    assert "strained broth" in edit(soup, diet=VEG).cannot_fit[0]


@pytest.mark.parametrize(
    ("diet", "title", "line", "expected"),
    [
        (VEG, "Leeks with Serrano Ham", "4 oz serrano ham", "Leeks with Vegetarian Ham"),
        (VEG, "Creamy Chicken Leek Soup", "4 cups chicken broth", "Vegetarian Creamy Leek Soup"),
        (DAIRY, "Leeks with Goat Cheese", "4 oz goat cheese", "Dairy-Free Leeks with Cheese"),
        (GLUTEN, "Whole Wheat Pasta", "1 lb whole wheat pasta", "Gluten-Free Pasta"),
    ],
)
def test_a_title_does_not_name_the_old_food(diet, title, line, expected):
    step = "Simmer all the ingredients for 10 minutes."
    assert edited(diet, f"{line}; 2 leeks", step, title).title == expected


def test_only_a_newly_broken_step_is_garbled():
    old = ["Pour off the fat.", "Stir, , and serve."]
    assert list(garbled(old, ["Pour off.", "Stir, , and eat."])) == ["Pour off."]


@pytest.mark.parametrize(
    ("diet", "lines", "step", "reason"),
    [
        (VEG, "a 3-rib beef roast; 1 tsp salt", "Salt the beef. Roast for 2 hours.", "on the bone"),
        (
            VEG,
            "2 lb corned beef; 4 turnips",
            "Boil the corned beef, the turnips and the spices that came with the corned beef.",
            "packet",
        ),
    ],
)
def test_what_cannot_be_written_soundly_is_refused(diet, lines, step, reason):
    result = edit(Recipe("Supper", lines.split("; "), [step]), diet=diet)
    assert reason in " ".join(result.cannot_fit)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        (GLUTEN, "2 cups large chunks of bread", "2 cups large chunks of gluten-free bread"),
        (GLUTEN, "8 2-inch-diameter crackers", "8 2-inch-diameter gluten-free crackers"),
        (GLUTEN, "2 tbsp low-sodium soy sauce", "2 tbsp low-sodium gluten-free tamari"),
        (DAIRY, "4 oz sheep's milk feta", "4 oz dairy-free feta"),
        (VEG, "4 beef hot dogs", "4 vegetarian hot dogs"),
        (VEG, "1 cup bottled clam juice", "1 cup vegetable broth"),
    ],
)
def test_a_mark_goes_before_the_food_itself(diet, line, expected):
    assert edited(diet, f"{line}; 2 leeks", "Mix all the ingredients.").ingredients[0] == expected


@pytest.mark.parametrize(
    ("diet", "lines", "step", "expected"),
    [
        (
            VEG,
            "1 lb ground beef; 4 beef hot dogs",
            "Brown the beef in a large skillet. Boil the hot dogs.",
            "Brown the plant-based meat with the cooking oil in a large skillet. Boil",
        ),
        (
            VEG,
            "1 lb beef chuck; 1 tbsp oil",
            "Fry the beef in the oil until crumbly.",
            "Fry the plant-based meat in",
        ),
        (
            VEG,
            "4 lb pork loin; 1 tsp salt",
            "Salt the pork. Roast for 25 minutes per pound.",
            "Roast for 30 to 40 minutes.",
        ),
        (
            VEG,
            "2 lb pork shoulder; 1 cup salsa",
            "Put the pork cubes and salsa in a slow cooker. Cook on High for 5 hours. Shred it.",
            "jackfruit and salsa in a slow cooker. Cook on High for 2 to 3 hours.",
        ),
        (
            VEG,
            "1 lb scallops; 1 tbsp oil",
            "Fry the scallops in the oil until opaque. Sear the scallops 2 minutes per side.",
            " 3 minutes per side.",
        ),
        (
            VEG,
            "1 lb raw shrimp; 4 cups water",
            "Boil the water. Turn off the heat, add the shrimp and let stand for 4 minutes.",
            "Add the mushrooms, cover, and simmer until tender",
        ),
        (
            VEG,
            "4 slices bacon; 1 leek",
            "Fry the bacon. Return 1 tbsp of drippings to the pan. Add the leek to the fat.",
            "oil. Add the leek to the pan.",
        ),
        (
            VEG,
            "1 tsp gelatin; 1 tbsp water; 1 cup yogurt",
            "Sprinkle the gelatin over the water. Heat until the gelatin dissolves. Add yogurt.",
            "with water to make 1/3 cup, if there is less",
        ),
        (
            VEG,
            "2 sirloin steaks; 1 tsp salt",
            "Salt the steaks, and grill for 4 minutes a side.",
            "Brush the seitan all over with the olive oil.",
        ),
        (
            VEG,
            "1 lb clams; 1 lb mussels; 2 cups water",
            "Simmer the clams in the water. Add the mussels.",
            "Add the hearts of palm.",
        ),
        (DAIRY, "1 cup half-and-half", "Whip the half-and-half with a milk frother.", "a milk fro"),
        (
            DAIRY,
            "mascarpone or crème fraîche; 2 figs",
            "Serve with mascarpone or crème fraîche and figs.",
            "cream cheese and figs.",
        ),
        (
            GLUTEN,
            "2 cups flour; 1 cup water",
            "Mix the flour and water. Pat onto a floured sheet pan, and bake.",
            "a sheet pan dusted with gluten-free flour",
        ),
    ],
)
def test_the_method_is_that_of_the_new_food(diet, lines, step, expected):
    assert expected in " ".join(edited(diet, lines, step).steps)


def test_a_new_sentence_is_not_written_twice():
    step = (
        "Mix the flour, yeast and water. Knead. Let rise until doubled. Punch down."
        " Let rise until doubled again. Shape, and let rise for 1 hour. Bake for 30 minutes."
    )
    steps = edited(GLUTEN, "3 cups flour; 2 tsp dry yeast; 1 cup warm water", step).steps
    assert " ".join(steps).count("to firm up") == 1


def test_a_rub_that_the_recipe_makes_loses_the_name_of_the_meat():
    lines = "2 rib-eye steaks; Rib-eye rub, recipe follows; 1 tsp cumin"
    recipe = edited(VEG, lines, "Season the steaks with the rub and cumin, and grill them.")
    assert "Homemade rub, recipe follows" in recipe.ingredients


def test_a_mark_between_two_names_is_garbled():
    new = ["Fry each rice noodles gluten-free bun."]
    assert list(garbled(["Fry each ramen bun."], new)) == new
