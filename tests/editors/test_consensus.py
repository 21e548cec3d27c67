import polars as pl
import pytest

from recipedata import Recipe, RecipeDataError, Request
from recipedata.editors.neighbours.consensus import edit_by_consensus
from recipedata.editors.neighbours.search import COUNT, Neighbours
from recipedata.editors.rules.fitting import fit_steps

CAKE = Recipe(
    "Plain Cake",
    ["flour", "unsalted butter", "sugar", "kosher salt"],
    ["Beat the butter with the sugar.", "Stir in the flour and salt.", "Bake."],
)


def pool(lexicon, diet, *lists, title="Plain Cake"):
    row = {"title": title, "diets": [diet], "steps": ["Cook."]}
    rows = [row | {"id": str(at), "ingredients": foods} for at, foods in enumerate(lists)]
    return Neighbours(pl.LazyFrame(rows), lexicon)


def edited(lexicon, diet, *lists, base=CAKE):
    return edit_by_consensus([Request(base, (diet,))], pool(lexicon, diet, *lists), lexicon)[0]


def test_votes_are_counted_in_purchases_and_the_steps_follow(lexicon):
    fats = ["canola oil", "corn oil", "sunflower oil", "shortening", "shortening"]
    cake = edited(lexicon, "dairy_free", *(["flour", "sugar", "sea salt", fat] for fat in fats))
    assert cake.ingredients == ("flour", "vegetable oil", "sugar", "kosher salt")
    assert cake.steps == ("Beat the vegetable oil with the sugar.", *CAKE.steps[1:])


def test_a_form_of_the_same_food_needs_fewer_votes(lexicon):
    lists = [["cornstarch", "sugar"]] * 3 + [["gluten-free flour", "sugar"]] * 2
    assert edited(lexicon, "gluten_free", *lists).ingredients[0] == "gluten-free flour"


def test_what_all_neighbours_have_is_added_and_what_one_has_is_not(lexicon):
    spices = ["mace", "nutmeg", "clove", "ginger"]
    cake = edited(lexicon, "dairy_free", *(["flour", "sugar", "egg", one] for one in spices))
    assert cake.ingredients == ("flour", "sugar", "kosher salt", "egg")
    assert "Add the egg." in " ".join(cake.steps)


def test_no_banned_or_unknown_food_comes_from_the_base_or_the_neighbours(lexicon):
    base = Recipe("Plain Cake", ["flour", "milk", "zorblax"], ["Mix the flour and milk."])
    cake = edited(lexicon, "dairy_free", ["flour", "cream", "margarine", "quuxle"], base=base)
    assert (cake.ingredients, cake.steps) == (("flour",), ("Mix the flour.",))


def test_a_soft_diet_keeps_a_main_source_only_if_its_neighbours_do(lexicon):
    assert edited(lexicon, "low_fat", ["flour", "sugar", "butter"]) == CAKE
    lighter = edited(lexicon, "low_fat", ["flour", "sugar"])
    assert lighter.ingredients == ("flour", "sugar", "kosher salt")


def test_without_neighbours_the_base_loses_only_its_banned_foods(lexicon):
    others = pool(lexicon, "vegetarian", ["flour", "shortening"])
    requests = [Request(CAKE, (diet,)) for diet in ("dairy_free", "low_fat")]
    cake, lighter = edit_by_consensus(requests, others, lexicon)
    assert lighter == CAKE
    assert cake.ingredients == ("flour", "sugar", "kosher salt")


def test_the_search_gives_the_nearest_hundred_with_ties_in_order(lexicon):
    lists = [["flour", "leek"]] * (COUNT + 20) + [list(CAKE.ingredients)]
    (found,) = pool(lexicon, "low_fat", *lists).nearest([Request(CAKE, ("low_fat",))])
    assert found.rows.tolist() == [COUNT + 20, *range(COUNT - 1)]


def test_the_search_needs_a_diet(lexicon):
    with pytest.raises(RecipeDataError, match="needs a diet"):
        pool(lexicon, "low_fat", ["flour"]).nearest([Request(CAKE, add=("egg",))])


@pytest.mark.parametrize(
    ("old", "new", "step", "fitted"),
    [
        (
            ["butter", "milk"],
            ["oat milk", "olive oil"],
            "Warm the butter, then pour in the milk.",
            "Warm the olive oil, then pour in the oat milk.",
        ),
        (["parmesan"], ["nutritional yeast"], "Add the parmesan.", "Add the nutritional yeast."),
        (["rice", "butter"], ["rice"], "Mix the rice and butter.", "Mix the rice."),
        (["rice"], ["rice", "leek"], "Mix the rice.", "Mix the rice. Add the leek."),
        (["rice"], ["rice", "water"], "Mix the rice and water.", "Mix the rice and water."),
        (["milk", "soy milk"], ["soy milk"], "Heat the milk.", "Heat the soy milk."),
        (["rice"], ["rice"], "Mix the rice and butter.", "Mix the rice."),
    ],
)
def test_steps_are_fitted_to_a_new_list(lexicon, old, new, step, fitted):
    request = Request(Recipe("Supper", old, [step]), ("dairy_free",))
    assert fit_steps(request, new, lexicon) == [fitted]
