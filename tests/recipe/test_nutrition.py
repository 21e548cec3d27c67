import csv
import random

import polars as pl
import pytest

from recipedata.food.data_files import DATA
from recipedata.food.lexicon import read_lexicon
from recipedata.food.lexicon.nutrition import built_in_links
from recipedata.recipe.lines import parse, read_table


@pytest.fixture(scope="module")
def weighed(lexicon):
    return lambda line: read_table(pl.Series([line]), lexicon).row(0, named=True)


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_links_are_sorted_and_name_entries_and_exactly_the_extracts_foods(lexicon):
    links = rows(DATA / "nutrition/links.csv")
    keys = [(row["entry"], row["form"]) for row in links]
    assert keys == sorted(set(keys))
    assert [entry for entry, _ in keys if entry not in lexicon] == []
    assert {row["ndb"] for row in links} - {""} == {
        row["ndb"] for row in rows(DATA / "nutrition/usda.csv")
    }


def test_every_link_has_possible_figures():
    for entry, forms in built_in_links().items():
        assert not forms or "" in forms, entry
        for link in forms.values():
            calorie, fat, carb, sugar = link.figures
            assert 0 <= calorie <= 902, entry
            assert fat + carb <= 101, entry
            assert sugar <= carb + 1.5, entry
            assert 5 <= link.grams.get("cup", 100) <= 360, entry
            assert 0 < link.edible <= 1, entry


def test_parse_gives_the_whole_lines_figures():
    butter, unknown = parse(["2-3 tbsp butter, melted", "1 cup zorblat"])
    assert butter["grams"] == pytest.approx(35.5, abs=0.1)
    expected = {"calorie": 254.5, "fat": 28.8, "carb": 0, "sugar": 0}
    assert butter["nutrition"] == pytest.approx(expected, abs=0.3)
    assert unknown["grams"] is unknown["nutrition"] is None


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("1 cup flour", 125),
        ("2 large eggs", 100),
        ("3 cloves garlic", 9),
        ("1 stick butter", 113),
        ("1 small onion", 72),
        ("4 large lettuce leaves", 48),
        ("8 bone-in chicken pieces", 1040),
        ("1 (4 lb) chicken", 1234),
        ("1 lb boneless, skinless chicken thighs", 454),
        ("1 lb bone-in pork chops", 340),
        ("1 kg mussels", 350),
        ("1 (15 oz) can black beans", 425),
        ("1 (15 oz) can black beans, drained", 255),
        ("1 (15 oz) can black beans, undrained", 425),
        ("1 cup butter or oil", 227),
        ("1 cup walnuts (optional)", 117),
        ("1 quart oil, for frying", 87),
        ("oil for frying", 55),
        ("2 tbsp oil, plus more for frying", 27),
        ("1 cup soy sauce, for the marinade", 64),
        ("2 cups water", 474),
        ("2 cups water, for soaking", 0),
        ("6 quarts water", 0),
        ("salt to taste", 0),
        ("rice, for serving", 0),
        ("For the glaze:", 0),
        ("", 0),
    ],
)
def test_grams(weighed, line, grams):
    assert weighed(line)["grams"] == pytest.approx(grams, rel=0.02)


@pytest.mark.parametrize(
    ("nutrient", "lower", "higher"),
    [
        ("calorie", "cooked rice", "rice"),
        ("calorie", "cooked pasta", "pasta, cooked"),
        ("calorie", "canned chickpeas", "dried chickpeas"),
        ("calorie", "diet cola", "cola"),
        ("calorie", "erythritol", "sugar"),
        ("fat", "low-fat cheddar", "cheddar"),
        ("fat", "fat-free sour cream", "low-fat sour cream"),
        ("fat", "nonfat Greek yogurt", "Greek yogurt"),
        ("fat", "fat-free evaporated milk", "evaporated milk"),
        ("fat", "lean ground beef", "ground beef"),
        ("fat", "tuna in water", "tuna in oil"),
        ("fat", "vegan sausage", "sausage"),
        ("sugar", "sugar-free jam", "jam"),
        ("sugar", "Splenda", "sugar"),
        ("sugar", "unsweetened coconut flakes", "coconut flakes"),
        ("carb", "low-carb tortillas", "tortillas"),
    ],
)
def test_wording_lowers_a_figure(weighed, nutrient, lower, higher):
    assert weighed(f"100 g {lower}")[nutrient] < 0.7 * weighed(f"100 g {higher}")[nutrient]


@pytest.mark.parametrize(
    ("line", "weighing", "is_minor"),
    [
        ("chopped parsley", "no amount", True),
        ("whipped cream, for garnish", "no amount", True),
        ("1 tsp zorblat", "no USDA food", True),
        ("chicken breasts", "no amount", False),
        ("2 cups sauce", "no USDA food", False),
        ("8 French bread", "no weight for this measure", False),
        ("900 lb butter", "an implausible amount", False),
    ],
)
def test_a_null_line_says_why_and_whether_it_is_small(weighed, line, weighing, is_minor):
    row = weighed(line)
    assert row["calorie"] is None
    assert (row["weighing"].partition(";")[0], row["is_minor"]) == (weighing, is_minor)


def test_derived_names_and_a_users_entries_inherit(tmp_path):
    overrides = tmp_path / "overrides.csv"
    overrides.write_text("name,is_a,high\nzorblat,cheddar,\nblorp,cheddar,-fat\n")
    lexicon = read_lexicon(overrides)
    cheddar, zorblat, blorp = (lexicon.nutrition(n)[""] for n in ("cheddar", "zorblat", "blorp"))
    assert zorblat == cheddar
    assert blorp.figures.fat == cheddar.figures.fat / 2
    assert lexicon.nutrition("rabbit broth") == lexicon.nutrition("broth")
    assert lexicon.nutrition("gluten-free spaghetti") == lexicon.nutrition("spaghetti")


def test_any_food_in_any_measure_has_possible_figures_that_scale(lexicon):
    chance = random.Random(0)
    foods = chance.sample(sorted(set(lexicon.spellings().values())), 400)
    units = ["g", "tsp", "slices", "small", ""]
    marks = ["", "", "low-fat", "sugar-free", "low-carb", "cooked", "dried"]
    tails = [f"{chance.choice(units)} {chance.choice(marks)} {food}" for food in foods]
    two, four = (read_table(pl.Series([f"{n} {t}" for t in tails]), lexicon) for n in (2, 4))
    for row, doubled in zip(two.to_dicts(), four["grams"], strict=True):
        if row["calorie"] is not None and doubled is not None:
            assert 0 <= row["calorie"] <= 9.1 * row["grams"] + 0.1, row["line"]
            assert row["fat"] + row["carb"] <= 1.01 * row["grams"] + 0.1, row["line"]
            assert doubled == pytest.approx(2 * row["grams"], abs=0.05), row["line"]


def test_no_lines_give_the_same_columns(lexicon):
    none, one = (read_table(pl.Series(lines, dtype=pl.String), lexicon) for lines in ([], ["egg"]))
    assert none.schema == one.schema
