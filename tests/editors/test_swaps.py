"""The data files of the rule editor name only things that exist."""

import pytest

from recipedata import Recipe
from recipedata.editors.rules.situations import Setting
from recipedata.food import swaps
from recipedata.food.kitchen import KITCHEN
from recipedata.food.lexicon.substitutes import split_amount
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.dish import Dish
from recipedata.recipe.lines import read_line
from recipedata.recipe.parsed import ParsedRecipe

GOALS = ["vegetarian", "gluten_free", "dairy_free", "vegan", "nut_free", *SOFT_DIETS, "removal"]
SWAPS = [swap for goal in GOALS for swap in swaps.swaps_for(goal)]


def test_every_food_is_in_the_lexicon(lexicon):
    lists = [
        *((*one.foods, one.beside, *dict(one.scales)) for one in SWAPS),
        *((*one.foods, *one.beside) for one in swaps.additions()),
        *(one.has for one in swaps.situations().values()),
    ]
    known = {"", "any", *lexicon.entries, *(f"any {name}" for name in KITCHEN["functions"])}
    assert {food.removeprefix("-") for foods in lists for food in foods} - known == set()


def test_every_situation_and_method_is_defined_and_used(lexicon):
    conditions = [one.when for one in (*SWAPS, *swaps.additions())]
    conditions += [one.when for method in swaps.methods().values() for one in method.rewrites]
    conditions += [one.needs for one in swaps.situations().values()]
    names = {n.removeprefix("-") for when in conditions for entry in when for n in entry.split("|")}
    dish = Dish(ParsedRecipe.read(Recipe("Tea", ["1 cup milk"], ["Heat the milk."]), lexicon))
    setting = Setting(dish, dish.ingredients[0])
    assert all(setting.is_in([name]) != setting.is_in([f"-{name}"]) for name in names)
    assert set(swaps.situations()) - names == {"takes up liquid"}
    followed = {name for swap in SWAPS for name in swap.method} | {
        "no meat",
        "no brand",
        "left out",
    }
    assert followed == set(swaps.methods())


@pytest.mark.parametrize("goal", GOALS)
def test_a_swap_is_read_as_the_food_that_it_names_and_suits_its_diet(goal, lexicon):
    wrong = []
    for swap in swaps.swaps_for(goal):
        texts = [split_amount(text)[1].replace("(s)", "") for text in swap.add]
        if swap.use not in ("", swaps.SAME, swaps.NONE) and "{" not in swap.use:
            blank = dict.fromkeys(("state", "cut", "rest", "count"), "")
            names = {"use": swap.use, "mark": swap.use.split()[0], "name": "pasta"}
            texts.append((swap.words or swap.use).format(**blank, **names).replace("(s)", ""))
        for line in (read_line(f"1 cup {text}", lexicon) for text in texts):
            is_banned = goal in line.diets and line.diets[goal].verdict.value != "ok"
            wrong += [line.text] * bool(is_banned or line.unrecognised or not line.foods)
    assert wrong == []
