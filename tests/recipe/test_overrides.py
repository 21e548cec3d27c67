"""A user's purchases, jobs, substitutes and nutrition, from the file to the functions' results."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata import Recipe, edit, parse
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Ratio, built_in_lexicon, read_lexicon


@pytest.fixture(scope="module")
def lexicon_with(tmp_path_factory):
    path = tmp_path_factory.mktemp("overrides") / "overrides.csv"

    def read(column, *rows):
        path.write_text("\n".join([f"name,{column}", *rows]), encoding="utf-8")
        return read_lexicon(path)

    return read


def names(lexicon, food, diet):
    return [substitute.name for substitute in lexicon.substitutes(food, diet)]


def test_a_purchase_joins_foods_or_parts_them(lexicon_with):
    lexicon = lexicon_with("purchase", "Shallots,onions", "sea salt,sea salt", "salt,celery salt")
    foods = ("shallot", "sea salt", "kosher salt")
    assert list(map(lexicon.purchase, foods)) == ["onion", "sea salt", "celery salt"]


def test_a_food_has_the_substitute_and_ratio_of_its_purchase(lexicon_with):
    lexicon = lexicon_with("is_a,purchase", "zorblat,additive,cornstarch")
    assert lexicon.ratio("zorblat", "xanthan gum") == Ratio(1 / 8)


def test_kinds_inherit_jobs_and_the_narrowest_row_wins(lexicon_with):
    lexicon = lexicon_with("jobs", "cheddar,-protein|fat", "cheese,protein|-cheese")
    assert lexicon.jobs("gruyère") == {"protein", "gruyère"}
    assert lexicon.jobs("low-fat cheddar") == {"fat", "cheddar"}


def test_the_users_substitutes_come_before_the_built_in_ones(lexicon_with):
    lexicon = lexicon_with("substitutes", "butter,Dairy-free: lard|dairy_free: -shortening")
    for food in ("butter", "unsalted butter"):
        before = names(built_in_lexicon(), food, "dairy_free")
        before.remove("shortening")
        assert names(lexicon, food, "dairy_free") == ["lard", *before]
    assert "lard" not in names(lexicon.with_every_diet, "butter", "vegan")


def test_the_next_substitute_moves_up_or_none_is_left(lexicon_with):
    rows = ("butter,dairy_free: -dairy-free butter", "milk,dairy_free: none")
    lexicon = lexicon_with("substitutes", *rows)
    assert lexicon.rulebook.substitute("butter", "dairy_free").name == "olive oil"
    assert names(lexicon, "whole milk", "dairy_free") == []


@pytest.mark.parametrize(
    ("row", "line", "edited"),
    [
        ("butter,dairy_free: olive oil", "1 cup butter", "1 cup olive oil"),
        ("butter,dairy_free: olive oil = 3/4", "1 cup unsalted butter", "3/4 cup olive oil"),
        ("egg,vegan: flaxseed = 1 tbsp per 50 g", "2 eggs", "2 tbsp flaxseed"),
        ("honey,vegan: stevia=1 tsp", "1 cup honey", "1 tsp stevia"),
        ("parmesan,dairy_free: nutritional yeast = .25", "1 cup parmesan", "1/4 cup nutritional"),
        ("pasta,gluten_free: gluten-free pasta = 0.5", "8 oz penne", "4 oz gluten-free penne"),
    ],
)
def test_edit_applies_a_substitute_and_its_ratio(lexicon_with, row, line, edited):
    recipe = Recipe("Mixture", [line, "1 cup water"], ["Mix everything."])
    diet = re.split("[,:]", row)[1]
    result = edit(recipe, diet=diet, lexicon=lexicon_with("substitutes", row))
    assert result.recipe.ingredients[0].startswith(edited)


def test_figures_and_weights_amend_those_that_a_food_had(lexicon_with):
    rows = ("zorblat,cheddar,fat=10|each=50|edible=0.5", "rice,,cup=100|cooked calorie=200")
    lexicon, built_in = lexicon_with("is_a,nutrition", *rows), built_in_lexicon()
    zorblat = lexicon.portion("zorblat")
    assert (zorblat.fat, zorblat.piece_grams, zorblat.edible) == (10, 50, 0.5)
    assert zorblat.calorie == built_in.portion("cheddar").calorie
    assert zorblat.description.endswith("(overridden)")
    assert lexicon.portion("zorblat", "low-fat").fat == 5
    assert lexicon.portion("rice").calorie == built_in.portion("rice").calorie
    cooked = lexicon.portion("rice", form="cooked")
    assert (cooked.calorie, cooked.density) == (200, built_in.portion("rice", "", "cooked").density)
    assert parse("2 cups rice", lexicon)["grams"] == 200


def test_a_food_with_no_figures_takes_the_users(lexicon_with):
    lexicon = lexicon_with("is_a,nutrition", "zorblat,sauce,calorie=50|fat=1|carb=9|sugar=2")
    assert lexicon.nutrition("zorblat")[""].figures == (50, 1, 9, 2)


@pytest.mark.parametrize(
    ("column", "row", "message"),
    [
        ("purchase", "shallot,onoin bulb", "refers to 'onoin bulb', which is not in the lexicon"),
        ("purchase", "shallot,onion|leek", "must be one food"),
        ("purchase", "kosher salt,-salt", "must be one food"),
        ("purchase", "salt,kosher salt", "cycle: salt → kosher salt → salt"),
        ("purchase", "lard,olive oil", "another verdict than lard on the vegetarian diet"),
        ("jobs", "tofu,protien", "Did you mean 'protein'"),
        ("jobs", "tofu,-fat", "is not a job of tofu"),
        ("substitutes", "butter,olive oil", "is not understood"),
        ("substitutes", 'butter,"dairy_free: olive oil = 0,75"', "is not understood"),
        ("substitutes", "butter,dairy_free: olive oil = 1½", "is not understood"),
        ("substitutes", "butter,dairy_free: olive oil = 1/0", "is not understood"),
        ("substitutes", "butter,diary_free: olive oil", "Did you mean 'dairy_free'"),
        ("substitutes", "butter,dairy_free: zorblat", "is not in the lexicon"),
        ("substitutes", "butter,dairy_free: ghee", "does not suit the diet"),
        ("substitutes", "butter,vegan: lard", "does not suit the diet"),
        ("substitutes", "butter,low_fat: lard", "is itself high in fat"),
        ("substitutes", "butter,dairy_free: -lard", "is not a substitute of butter"),
        ("substitutes", "butter,dairy_free: none|dairy_free: lard", "must be the only value"),
        ("substitutes", "butter,dairy_free: oil = 2|vegan: oil = 3", "is a second ratio"),
        ("substitutes", "carrot,gluten_free: parsnip", "would never be used"),
        ("nutrition", "butter,fat=80 g", "is not understood"),
        ("nutrition", 'butter,"fat=80,5"', "with a decimal point"),
        ("nutrition", "butter,calories=700", "Did you mean 'calorie'"),
        ("nutrition", "butter,melted fat=80", "names no form"),
        ("nutrition", "butter,fat=800", "is over 100"),
        ("nutrition", "butter,cup=0", "must be over 0"),
        ("nutrition", "butter,fat=1|fat=2", "a second time"),
        ("nutrition", "beef bone,fat=1", "lacks calorie, carb, sugar"),
    ],
)
def test_a_wrong_or_stale_value_is_refused_with_its_line(lexicon_with, column, row, message):
    with pytest.raises(RecipeDataError, match=f"^overrides.csv, line 2: .*{re.escape(message)}"):
        lexicon_with(column, row)


@settings(max_examples=10)
@given(st.integers(1, 999), st.integers(1, 99), st.sampled_from(["=", " = ", "= "]))
def test_a_ratio_is_read_as_it_is_written(lexicon_with, above, below, sign):
    lexicon = lexicon_with("substitutes", f"butter,dairy_free:olive oil{sign}{above}/{below}")
    assert lexicon.ratio("butter", "olive oil") == Ratio(above / below)
