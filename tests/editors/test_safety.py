import pytest

from recipedata import RecipeDataError, SafetyFilter

LIST = ["2 cups milk", "soy_milk", "margarine", "butter or oil", "1 tsp zorblax", "peanut butter"]


def test_the_filter_drops_banned_and_unrecognised_foods():
    assert SafetyFilter("dairy_free").keep(LIST) == ["soy_milk", "margarine", "peanut butter"]


def test_a_strict_filter_also_drops_what_varies_by_brand():
    assert SafetyFilter("Dairy-free", strict=True).keep(LIST) == ["soy_milk", "peanut butter"]


def test_phrases_come_from_the_whole_lexicon_in_both_numbers():
    phrases = set(SafetyFilter("vegetarian").blocked_phrases())
    assert {"anchovy", "anchovies", "prawns", "fish sauce", "guanciale", "gelatine"} <= phrases
    assert phrases.isdisjoint({"tofu", "egg", "oyster mushroom", "worcestershire sauce"})
    assert "worcestershire sauce" in SafetyFilter("vegetarian", strict=True).blocked_phrases()
    assert "buttered" in SafetyFilter("dairy_free").blocked_phrases()


def test_a_soft_diet_bans_nothing_and_says_so():
    with pytest.raises(RecipeDataError, match=r"no hard diet 'low_fat'.*vegetarian"):
        SafetyFilter("low_fat")
