"""Separators, regional measures, stated fat and refuse."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata import parse
from recipedata.recipe.amounts import leading_amount
from recipedata.recipe.amounts.separators import settled
from recipedata.recipe.lines import read_line
from recipedata.recipe.lines.cues import cues_in


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("1.000 g flour", 1000),
        ("1 000 g potatoes", 1000),
        ("1\u202f250 g rice", 1250),
        ("2 500 g flour", 2500),
        ("1'500g sugar", 1500),
        ("Flour: 1.200 grams", 1200),
        ("1.000-1.200 g flour", 1100),
        ("1,250 kg potatoes", 1250),
        ("1.250 kg potatoes", 1250),
        ("1,250 g potatoes", 1250),
        ("0.125 g saffron", 0.125),
        ("1 400 g can tomatoes", 400),
        ("2 500 g bags of spinach", 1000),
        ("4 150 g aubergines", 600),
        ("one pound and a quarter of beef", 567),
        ("4 1/4-pound beef patties", 454),
        ("6 ½-lb salmon fillets", 1361),
        ("1 1/2-pound steak", 680),
        ("2 1/2 lb chicken breasts", 1134),
        ("3 1/2-pound chicken, cut into pieces", 1588),
    ],
)
def test_a_stated_weight(lexicon, line, grams):
    assert read_line(line, lexicon).stated.grams == pytest.approx(grams, rel=0.002)


@pytest.mark.parametrize(
    ("line", "ml"),
    [
        ("1.500 ml water", 1500),
        ("1,125 l milk", 1125),
        ("a cup and a half of milk", 355),
        ("2 tablespoons and a half olive oil", 37),
        ("1 cup and 1/2 of sugar", 355),
        ("1 cup and a half teaspoon sugar", 239),
        ("1 UK pint milk", 568),
        ("half an imperial pint of cream", 284),
        ("2 pints (British) stock", 1137),
        ("1 Australian tablespoon oil", 20),
        ("2-4 Aussie tbsp honey", 60),
        ("1 metric cup flour", 250),
        ("1 US cup milk", 237),
        ("1 tbsp (20ml) oil", 20),
        ("1 pint/600ml milk", 600),
        ("1 cup Australian white wine", 237),
    ],
)
def test_a_stated_volume(lexicon, line, ml):
    assert read_line(line, lexicon).stated.ml == pytest.approx(ml, abs=0.6)


def test_a_half_may_follow_a_counted_food(lexicon):
    assert read_line("an onion and a half, sliced", lexicon).stated.pieces == 1.5


@pytest.mark.parametrize("amount", ["1 000 g", "a cup and a half", "1 UK pint", "4 1/4-pound"])
def test_the_whole_amount_is_rewritten(amount):
    assert leading_amount(f"{amount} beef patties").end == len(amount)


@pytest.mark.parametrize(
    ("line", "fat"),
    [
        ("500g 5% fat beef mince", 25),
        ("200 g 0% fat Greek yogurt", 0),
        ("1 lb 99% lean ground turkey", 4.5),
        ("100 g pork mince, 10 percent fat", 10),
        ("100 g 80/20 ground beef", 20),
        ("100 g ground beef (93% lean)", 7),
        ("100 g Greek yogurt (2%)", 2),
        ("100 g 18% cream", 18),
        ("100 g milk, 1,5% fat", 1.5),
        ("100 g 97% fat-free ham", 3),
    ],
)
def test_stated_fat(lexicon, line, fat):
    assert read_line(line, lexicon).weight.figures.fat == pytest.approx(fat, abs=0.05)


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("100 g 70% dark chocolate", "100 g dark chocolate"),
        ("100 g 35% milk chocolate", "100 g milk chocolate"),
        ("100 g whole milk or 2% milk", "100 g whole milk"),
        ("100 g fat-free olive oil", "100 g olive oil"),
        ("100 g 100% beef mince", "100 g beef mince"),
        ("100 g pineapple chunks", "100 g canned pineapple"),
    ],
)
def test_wording_that_changes_neither_fat_nor_weight(lexicon, line, plain):
    ours, theirs = (read_line(text, lexicon).weight for text in (line, plain))
    assert (ours.grams, ours.figures.fat) == pytest.approx((100, theirs.figures.fat), abs=0.1)


def test_less_fat_is_fewer_calories(lexicon):
    # USDA gives 137 kcal for beef of 5% fat.
    calories = read_line("100 g 5% fat beef mince", lexicon).weight.figures.calorie
    assert calories == pytest.approx(137, rel=0.05)


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("1 kg pineapple", 510),
        ("1 kg leeks, sliced", 440),
        ("1 kg mangoes", 710),
        ("1 kg walnuts in the shell", 450),
        ("1 kg unshelled pistachios", 530),
        ("1 kg peas in their pods", 380),
        ("1 kg whole sea bass", 550),
        ("1 kg bone-in pork chops", 750),
        *(
            (f"1 kg {food}", 1000)
            for food in (
                *("walnuts", "whole almonds", "sliced leeks", "broccoli florets", "dried mango"),
                *("pineapple, peeled weight", "potatoes", "whole salmon fillet"),
            )
        ),
    ],
)
def test_only_the_edible_share_is_weighed(lexicon, line, grams):
    assert read_line(line, lexicon).grams == grams


WORDS = "1|2|4|1/4-pound|000|500|1.250|1,250|g|kg|ml|cans|patties|5%|fat|lean|or|milk|80/20|beef"


@given(st.lists(st.lists(st.sampled_from(WORDS.split("|")), max_size=6).map(" ".join), min_size=1))
def test_a_column_is_read_as_its_lines_are_and_no_word_moves(lines):
    line = pl.col("line")
    read = pl.DataFrame({"line": lines}).select(settled(line), fat=cues_in(line)["stated_fat"])
    assert read.rows() == [(settled(text), cues_in(text)["stated_fat"]) for text in lines]
    assert [len(text) for text in read["line"]] == [len(text) for text in lines]


def test_skin_and_a_small_piece_change_the_estimate():
    plain, skin_on = parse(["1 lb chicken breasts", "1 lb chicken breasts, skin on"])
    assert skin_on["nutrition"]["fat"] > 3 * plain["nutrition"]["fat"]
    usual, small = parse(["1 head cabbage", "1 small head cabbage"])
    assert small["grams"] == pytest.approx(0.65 * usual["grams"], rel=0.01)
