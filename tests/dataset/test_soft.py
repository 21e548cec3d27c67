"""A recipe as it is eaten, and its soft diets, alone and in a build."""

import polars as pl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata import Recipe
from recipedata.dataset.diets.soft import meets
from recipedata.dataset.normalize.contents import Readings
from recipedata.dataset.normalize.nutrition import recipe_nutrition
from recipedata.dataset.pairs.titles import read_titles
from recipedata.dataset.settings.build import Nutrition
from recipedata.engine.workspace.shipped import TEMPLATE
from recipedata.food.lexicon import Verdict, built_in_lexicon
from recipedata.food.limits import DEFAULT
from recipedata.food.nutrients import NUTRIENTS, SOFT_DIETS
from recipedata.recipe.lines import read_table
from recipedata.recipe.nutrition import per_100_g, totals, weights
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.soft import makes_drink, soft_verdicts

GIVEN = yaml.safe_load((TEMPLATE / "params.yaml").read_text("utf-8"))["nutrition"]
LIMITS = Nutrition(**GIVEN)
BATTER = ["250 g flour", "2 eggs"]


def parsed(lines, steps="Mix.", title="Dish"):
    return ParsedRecipe.read(Recipe(title, lines, [steps]), built_in_lexicon())


def met(*recipe, limits=DEFAULT):
    verdicts = soft_verdicts(parsed(*recipe), limits)
    return {diet for diet, (verdict, _) in verdicts.items() if verdict is Verdict.ok}


def built(recipes):
    """The build's rows of nutrition for these recipes."""
    rows = [(str(n), r.title, r.ingredients, r.steps) for n, r in enumerate(recipes)]
    table = pl.DataFrame(rows, ["id", "title", "lines", "steps"], orient="row").with_columns(
        complete=True,
        nutrition_basis=pl.lit("unstated"),
        **dict.fromkeys(("servings", *NUTRIENTS), pl.lit(None, pl.Float64)),
    )
    lexicon = built_in_lexicon()
    lines = Readings(read_table(table["lines"].explode().unique(), lexicon).lazy()).of(table)
    return recipe_nutrition(table, lines, lexicon, LIMITS.min_cover)


FRY = "Heat the oil to 360 degrees F. Pour in some batter, and fry until golden."
BOIL = "Bring the water to a boil and add the peas. Cook for 5 minutes, then drain."
JAR = "Layer in a jar. On the tag: cream 1/2 cup of soft butter, beat in 1 egg, and add the mix."
#: Lines, steps, and the grams of the lines and then of what the steps add.
EATEN = [
    (["250 g flour", "400 g oil"], FRY, [250, 55]),
    (["30 g oil", "400 g oil"], "Heat oil in a pan. Fry the balls. Drain on paper.", [30, 55]),
    (["250 g flour", "300 g lard"], "Melt the lard. Drop the dough into the hot lard.", [250, 55]),
    (["250 g flour", "200 g oil"], "Beat the oil with the flour. Bake.", [250, 200]),
    (["200 g onion", "120 g oil"], "Heat the oil. Stir the onion in the hot oil.", [200, 120]),
    (["250 g flour", "120 g shortening"], f"Rub in the shortening. {FRY}", [250, 120]),
    (["120 g oil", "oil, for frying"], FRY, [120, 55]),
    (["300 g peas", "900 g water"], BOIL, [300, 0]),
    (["900 g water", "500 g cod"], "Soak it in the liquid. Take it out of the brine.", [0, 500]),
    (
        ["200 g onion", "700 g water"],
        "Simmer the onions in the water. Remove the onions and chop. Brown them in a skillet.",
        [200, 0],
    ),
    (
        ["500 g flour", "350 g water", "2000 g water"],
        "Mix flour and water to a dough. Boil the rings in the other water, and drain.",
        [500, 350, 0],
    ),
    (["300 g peas", "900 g water"], f"{BOIL[:-1]}, reserving the liquid.", [300, 900]),
    (
        ["300 g rice", "600 g water"],
        "Simmer the rice in the water until it is absorbed. Drain the beans.",
        [300, 600],
    ),
    (
        ["300 g pasta", "400 g water"],
        "Bring a pot of salted water to a boil, cook the pasta and drain. Stir in the water.",
        [300, 400],
    ),
    (
        ["500 g chicken breast", "900 g water"],
        "Simmer the chicken in the water. Remove the chicken, shred and return it to the soup.",
        [500, 900],
    ),
    (["250 g flour", "100 g peanut butter chips"], JAR, [250, 100, 113.5, 50]),
    (["250 g flour", "100 g margarine", "1 egg"], JAR, [250, 100, 50]),
    (["250 g flour"], "If you like, add 2 eggs. Reserve 1 cup of oil.", [250]),
]


@pytest.mark.parametrize(("lines", "steps", "grams"), EATEN)
def test_the_steps_tell_what_is_eaten(lines, steps, grams):
    assert [weight.grams for weight in weights(parsed(lines, steps))] == grams


def test_totals_count_what_is_eaten():
    flour, fried, mixed = (
        totals(parsed(*recipe))[0].fat
        for recipe in (
            (["250 g flour"],),
            (["250 g flour", "400 g oil"], FRY),
            (["250 g flour"], JAR),
        )
    )
    assert (fried - flour, mixed - flour) == pytest.approx((55, 97), abs=1)


DRINKS = [
    ("Dry Martini", ["60 ml gin", "10 ml dry vermouth"], "Stir and strain."),
    ("Night Owl", ["60 ml rum", "1 lime", "10 g sugar"], "Muddle. Pour into a glass."),
    ("Berry Smoothie with Oats II", ["200 g strawberries", "100 g yogurt"], "Blend."),
    ("Winter Warmer", ["500 ml milk", "20 g honey"], "Heat, and pour into mugs."),
    ("Gin and Tonic", ["50 ml gin", "150 ml tonic water", "5 g bacon"], "Stir."),
]
FOODS = [
    ("Shrimp Cocktail", ["300 g shrimp", "100 g ketchup"], "Serve in glasses."),
    ("Fruit Cocktail", ["300 g peaches", "100 ml orange juice"], "Chill."),
    ("Coffee Cake", ["250 g flour", "300 ml coffee"], "Bake."),
    ("Pears in Red Wine", ["600 g pears", "500 ml red wine"], "Simmer."),
    ("Lemon Sorbet", ["500 ml water", "100 g sugar"], "Freeze, and scoop into glasses."),
    ("Onion Soup", ["1 l water", "100 g onion"], "Simmer, and serve in mugs."),
]


@pytest.mark.parametrize(("title", "lines", "steps"), DRINKS + FOODS)
def test_a_drink_is_told_from_a_food(title, lines, steps):
    assert makes_drink(parsed(lines, steps, title)) == ((title, lines, steps) in DRINKS)


def test_a_drink_is_judged_by_the_limits_for_liquids():
    martini = ["60 ml gin", "90 g ice"]
    eggnog = ["400 ml whole milk", "60 g sugar", "1 egg yolk", "250 ml water"]
    assert "low_calorie" not in met(martini, "Stir.", "Martini")
    assert "low_calorie" in met(martini, "Freeze.", "Gin Granita")
    assert "low_fat" not in met(eggnog, "Whisk.", "Eggnog")
    assert "low_fat" in met(eggnog, "Bake.", "Custard")
    assert met(["500 ml water", "1 tbsp lemon juice"], "Stir.", "Lemon Water") == set(SOFT_DIETS)
    assert soft_verdicts(parsed(eggnog, "Whisk.", "Eggnog"))["low_fat"][1].endswith(
        "g of fat in 100 g, and the limit for a drink is 1.5"
    )


@pytest.mark.parametrize(
    ("lines", "is_low"),
    [
        (
            ["250 g lasagna noodles", "700 g ground beef", "600 g mozzarella", "800 g tomatoes"],
            False,
        ),
        (["500 g heavy cream", "100 g butter", "120 g powdered sugar"], False),
        (["300 g potatoes", "700 g water"], False),
        (["2 cups ice"], True),
        (["250 g celery", "150 g water"], True),
        (["400 g salmon", "30 g butter", "200 g spinach"], True),
    ],
)
def test_low_carb_limits_grams_and_the_share_of_energy(lines, is_low):
    assert ("low_carb" in met(lines)) == is_low


def test_without_figures_a_verdict_is_unknown_and_names_the_line():
    verdicts = set(soft_verdicts(parsed(["1 cup zorblat"])).values())
    assert verdicts == {(Verdict.unknown, "there are no figures for “1 cup zorblat”")}


def test_a_serving_decides_low_carb_where_nothing_is_weighed():
    rows = pl.DataFrame({"carb_per_serving": [10.0, 40.0]}).with_columns(
        calorie_per_serving=900,
        per_serving_from=pl.lit("source"),
        per_100g_from=pl.lit(None, pl.String),
        is_drink=False,
        **dict.fromkeys(("carb_per_100g", "calorie_per_100g"), pl.lit(None, pl.Float64)),
    )
    assert rows.select(meets("low_carb", LIMITS)).to_series().to_list() == [True, False]


def test_older_settings_and_no_settings_have_the_defaults_of_a_new_workspace():
    assert Nutrition(**{key: GIVEN[key] for key in ("min_cover", "low", "high")}) == LIMITS
    assert DEFAULT._asdict() == {key: GIVEN[key] for key in DEFAULT._fields}


def test_a_workspaces_limits_apply():
    strict = Nutrition(**GIVEN | {"low": GIVEN["low"] | {"low_fat": 0}})
    assert met(["100 g rice"]) - met(["100 g rice"], limits=strict) == {"low_fat"}


LINES = sorted(
    {line for lines, *_ in EATEN for line in lines} | {"salt", "1 cup zorblat", "Sauce:"}
)
LINES += [line for _, lines, _ in DRINKS for line in lines]
RECIPES = st.builds(
    Recipe,
    st.sampled_from([title for title, *_ in DRINKS + FOODS]),
    st.lists(st.sampled_from(LINES), min_size=1, max_size=5),
    st.lists(
        st.sampled_from([s for _, s, _ in EATEN] + [s for *_, s in DRINKS]), min_size=1, max_size=2
    ),
)


@settings(max_examples=15)
@given(st.lists(RECIPES, max_size=15))
def test_a_build_agrees_with_one_recipe(drawn):
    recipes = [*drawn, *(Recipe("Dish", lines, [steps]) for lines, steps, _ in EATEN)]
    rows = built(recipes).with_columns(meets(diet, LIMITS).alias(diet) for diet in SOFT_DIETS)
    for recipe, row in zip(recipes, rows.to_dicts(), strict=True):
        one = ParsedRecipe.read(recipe, built_in_lexicon())
        figures = per_100_g(one)
        assert row["grams"] == [weight.grams for weight in weights(one)[: len(one.lines)]]
        assert row["is_drink"] == makes_drink(one)
        assert all(row[f"{n}_per_100g"] == getattr(figures, n, None) for n in NUTRIENTS)
        meets_diet = {"ok": True, "depends": False, "violates": False, "unknown": None}
        for diet, (verdict, _) in soft_verdicts(one, LIMITS).items():
            assert row[diet] is meets_diet[verdict]


@pytest.mark.parametrize(
    ("title", "dish"),
    [
        ("J.W.'s Pepper Casserole", "pepper casserole"),
        ("A. W.’s Chili", "chili"),
        ("P.F. Chang's Lettuce Wraps", "lettuce wraps"),
        ("Grandma W.'s Plum Cake", "plum cake"),
        ("John W. Plum Cake", "john plum cake"),
        ("B.L.T. Salad", "blt salad"),
        ("Pasta w/ Peas", "pasta"),
        ("Pasta w. Peas", "pasta"),
    ],
)
def test_initials_do_not_end_a_dish(title, dish):
    assert read_titles(pl.Series([title]), ())["label"].item() == dish


@pytest.mark.parametrize(("grams", "verdict"), [(25, "ok"), (28, "depends"), (32, "violates")])
def test_an_estimate_just_under_the_limit_shows_nothing(grams, verdict):
    recipe = parsed([f"{grams} g olive oil", f"{1000 - grams} g sugar"])
    assert soft_verdicts(recipe)["low_fat"][0] == verdict
