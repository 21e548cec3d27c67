import polars as pl
import pytest

from recipedata.recipe.steps import title_foods

CASES = {
    "the dish is made, not bought": [
        ("Carrot Cake", ["carrot"]),
        ("Almond Flour Banana Bread", ["almond flour", "banana"]),
        ("Mushroom Soup", ["mushroom"]),
        ("Spaghetti Sauce", []),
        ("Lentil Burgers", ["lentil"]),
        ("Roast Potatoes", ["potato"]),
    ],
    "what goes into it is named": [
        ("Chicken Soup", ["chicken"]),
        ("Meat Sauce", ["meat"]),
        ("Burgers with Onions", ["hamburger patty", "onion"]),
        ("Tomato Sandwiches", ["tomato", "sandwich"]),
        ("Tofu with Fish Sauce", ["tofu", "fish sauce"]),
        ("No Fuss Chicken", ["chicken"]),
        ("Not Your Mother's Salmon", ["salmon"]),
        ("Dinner for Two: Lamb", ["lamb"]),
        ("Ham with Honey Glaze", ["ham", "honey"]),
    ],
    "what it goes on is not": [
        ("Raisin Sauce for Ham", ["raisin"]),
        ("Maple Turkey Brine II", ["maple syrup"]),
    ],
    "nor are people and look-alikes": [
        ("Chuck's Rice", ["rice"]),
        ('Carrot "Bacon"', ["carrot"]),
        ("Anchovy-Free Olives", ["olive"]),
    ],
}


@pytest.mark.parametrize(
    ("title", "foods"),
    [pytest.param(*case, id=f"{kind}: {case[0]}") for kind in CASES for case in CASES[kind]],
)
def test_title(lexicon, title, foods):
    assert title_foods(pl.Series([title]), lexicon).to_list() == [foods]
