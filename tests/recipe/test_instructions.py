"""An unlisted food is `used` only where the main method tells the cook to put it in."""

import polars as pl
import pytest

from recipedata.food.lexicon import read_lexicon
from recipedata.recipe.steps import unlisted_foods

LEXICON = read_lexicon()


def uses(*steps, listed=("rice", "onion"), title="Supper"):
    lists = {"ingredients": listed, "steps": steps, "concerns": LEXICON.diets}
    texts = pl.DataFrame({"id": ["r"], "title": [title]} | {k: [[*v]] for k, v in lists.items()})
    return set(unlisted_foods(texts, LEXICON)["use"])


@pytest.mark.parametrize(
    "step",
    [
        "Fry the rice in bacon fat.",
        "Meanwhile brown the mince.",
        "The chicken goes in next.",
        "Top with grated cheddar.",
        "In goes the cream.",
        "Next comes the ham.",
        "The prawns are then added to the pan.",
        "The lamb should be browned on all sides.",
        "Nestle the chicken thighs among the onions.",
        "Enrich with a knob of butter.",
        "Swirl through the yogurt.",
        "Tip in the onion, followed by the chorizo.",
        "In a wide pan melt 2 tbsp ghee.",
        "When the onion is soft add the pork and stir.",
        "Cook until thick, adding the milk a little at a time.",
        "Let it cool before folding in the whipped cream.",
        "Deglaze with a ladle of hot chicken stock.",
        "Scatter over the feta.",
        "Finish with parmesan shavings.",
        "Now you add the shrimp.",
        "You will need 200 g bacon.",
        "Be sure to rub the tin with lard.",
        "Add the juice from one lemon and the anchovies.",
        "Fry the onion for 5 minutes with the pancetta.",
        "Stir or whisk in the sour cream.",
        "Wrap each date in prosciutto.",
        "Roll the balls in breadcrumbs.",
        "Boil the spaghetti until al dente.",
        "Cut the beef into strips.",
        "Take the chicken out of the fridge.",
        "add onion garlic butter and salt",
        "add bacon stir well",
        "For the topping, rub butter into the oats.",
        "For the sauce: warm the milk.",
        "3. Season with fish sauce to taste.",
        "Crumble blue cheese all over.",
        "Lay the salmon skin side down.",
        "Thicken with a spoonful of flour.",
        "Soak the gelatin and check if it is soft.",
        "Layer rice, onion (sliced thin), ham and tomato.",
        "Sauté onions & sausage till brown.",
        "Use butter to grease the dish.",
        "Bring the chicken broth to a boil.",
        "Anoint the rice with melted butter.",
        "Put the bacon rashers under the grill.",
        "Add the chicken back to the pot.",
        "Line with foil; grease and flour foil.",
        "Lace rice with cream.",
        "Spatchcock chicken.",
        "dot w / butter",
        "It is time to add the cream.",
        "While the rice cooks, the bacon is fried.",
        "Add the onion when hot, then the beef.",
    ],
)
def test_a_plain_instruction_uses_its_food(step):
    assert "used" in uses("Rinse the rice.", step)


@pytest.mark.parametrize(
    "step",
    [
        "If the soup seems thick, loosen it with milk.",
        "Add a splash of milk if it looks dry.",
        "Should it split, beat in some cream.",
        "Dust with sugar or coat in melted white chocolate.",
        "Add cheddar, olives, capers, or pickles.",
        "For quick lunches, pile it on a flour tortilla.",
        "Keep it in a clean milk churn.",
        "Cook to a deep salmon pink.",
        "Choose a stout stick.",
        "Open it out, like unfolding a long hot dog bun.",
        "The port is famous for its sardines.",
        "My aunt kept goats and sold their cheese.",
        "Keep a cup of it for Bread Salad.",
        "Bake until the top is brown and the cheese has melted.",
        "Transfer the ice cream to a tub.",
        "Scrape the cobs to get the milk.",
        "Cut the meat from the pineapple.",
        "Bake until crisp, and the cheese is melted.",
        "The buns should rest on top of the meat.",
        "(Steal a quick dip of bread.)",
    ],
)
def test_naming_a_food_is_no_use_of_it(step):
    assert "used" not in uses("Rinse the rice.", step)


@pytest.mark.parametrize(
    "between",
    ["Serve hot.", "Stir and serve.", "For a party dish:", "Smoky Rice: Halve the salt."],
)
def test_the_main_method_ends_at_serving_or_at_a_variation(between):
    steps = "Boil the rice and onion.", between, "Heat a pan.", "Fry the bacon."
    assert uses(*steps, title="Onion Rice") == {"suggested"}


@pytest.mark.parametrize("between", ["For the sauce:", "Cook the Rice:", "Chill until you serve."])
def test_the_main_method_runs_on_through_its_parts(between):
    steps = "Boil the rice and onion.", between, "Fry the bacon."
    assert uses(*steps, title="Onion Rice") == {"used"}


def test_the_main_method_has_not_ended_while_listed_foods_are_left():
    assert uses("Boil the rice.", "Serve hot.", "Fry the onion in butter.") == {"used"}


def test_a_name_given_to_a_listed_food_holds_in_later_steps():
    assert uses("Cut onion noodles.", "Salt the noodles.") == set()
    assert uses("Shred it to get 'noodles'.", "Fry the noodles.") == set()


def test_what_lines_a_pie_tin_is_the_shell():
    assert uses("Coat a pie tin with the rice.", "Pour into the pie shell.") == set()
    assert uses("Grease a pie tin.", "Line it with the pie crust.") == {"used"}
