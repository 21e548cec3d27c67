import polars as pl
import pytest

from recipedata.food.lexicon import built_in_lexicon
from recipedata.recipe.amounts import has_lost_slashes
from recipedata.recipe.amounts.slashes import CLASSES
from recipedata.recipe.lines import read_table


def read(line, lost_slashes=True):
    return read_table(pl.Series([line]), built_in_lexicon(), lost_slashes).row(0, named=True)


@pytest.mark.parametrize(
    "sound",
    [
        "1/2 cup milk",
        "1/3 cups milk",
        "1 1/2 cups flour",
        "1/4-1/2 teaspoon pepper",
        "1/2-1 cup water",
        "1 -1 1/2 lbs beef",
        "1/2 lb mushrooms",
        "1/2 oz gin",
        "1/2 onion, chopped",
        "1/2 (8 ounce) package cream cheese",
        "1 (10 3/4 ounce) can soup",
        "2 14 1/2-ounce cans broth",
        "1 (1/4 ounce) package yeast",
        "12 ounces bacon",
        "12 oz spaghetti",
        "12 eggs",
        "12 large shrimp",
        "12 cups water",
        "12 tablespoons butter",
        "10 -12 slices bread",
        "12 -14 mushrooms",
        "2 14 oz cans tomatoes",
        "1 (12 lb) turkey",
        "12 (8 inch) flour tortillas",
        "112 g sugar",
    ],
)
def test_a_damaged_line_reads_as_the_sound_one(sound):
    damaged = sound.replace("/", "")
    assert read(damaged) == read(sound, lost_slashes=False) | {"line": damaged}


@pytest.mark.parametrize("line", ["1 (18 1/2 ounce) box cake mix", "1 (23 ounce) can chili"])
def test_sound_lines_of_a_damaged_source_stay(line):
    assert read(line) == read(line, lost_slashes=False)


def test_a_lost_fraction_sign_is_restored():
    assert read("112 cups flour")["amounts"][0]["quantity"] == 1.5


def test_what_cannot_be_told_is_null():
    ham = read("12 lb ham")
    assert ham["amounts"] == [{"quantity": None, "up_to": None, "unit": "lb"}]
    assert ham["stated_grams"] is None


def test_a_sound_source_is_not_repaired():
    assert read("12 cup milk", lost_slashes=False)["amounts"][0]["quantity"] == 12


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["12 cup milk", "1 12 cups flour", "1/2 cup oil", "2 eggs"] * 20, True),
        (["1/2 cup milk", "12 cups water", "12 ounces bacon"] * 100, False),
        (["1/2 cup milk"] * 5000 + ["12 cup muffin tin"] * 20, False),
        (["12 g yeast", "125 ml milk", "14 eggs"] * 100, False),
        (["12 cup milk"] * 5, False),
        ([None], False),
        ([], False),
    ],
)
def test_damage_is_recognised(lines, expected):
    assert has_lost_slashes(pl.Series(lines, dtype=pl.String)) is expected


def test_the_classes_name_lexicon_entries():
    assert [f for foods in CLASSES.values() for f in foods if f not in built_in_lexicon()] == []
