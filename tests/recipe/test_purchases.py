import pytest

from recipedata.food.lexicon import built_in_lexicon, read_lexicon
from recipedata.food.lexicon.purchases import listed_purchases


@pytest.mark.parametrize(
    ("name", "purchase"),
    [
        ("kosher salt", "salt"),
        ("chicken stock", "chicken broth"),
        ("fuji apple", "apple"),
        ("low-fat greek yogurt", "low-fat yogurt"),
        ("sweet potato", "sweet potato"),
        ("peanut butter", "peanut butter"),
        ("skim milk", "skim milk"),
        ("zorblax", "zorblax"),
    ],
)
def test_purchase(name, purchase):
    assert built_in_lexicon().purchase(name) == purchase


def test_every_listed_food_applies():
    lexicon = built_in_lexicon()
    named = {food: bought for food, bought in listed_purchases().items() if "*" not in food}
    assert {food: lexicon.purchase(food) for food in named} == named
    assert all(lexicon.purchase(bought) == bought for bought in listed_purchases().values())
    assert all(food in lexicon for food in (*named, *listed_purchases().values()))


def test_an_override_that_changes_a_verdict_makes_another_purchase(tmp_path):
    (overrides := tmp_path / "overrides.csv").write_text("name,contains\nkosher salt,milk\n")
    lexicon = read_lexicon(overrides)
    assert (lexicon.purchase("kosher salt"), lexicon.purchase("sea salt")) == (
        "kosher salt",
        "salt",
    )
