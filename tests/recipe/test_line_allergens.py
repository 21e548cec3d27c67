"""The allergens of a line. Each case is a line, an allergen and what we say of it."""

import polars as pl
import pytest

from recipedata.food.lexicon import ALLERGENS, built_in_lexicon
from recipedata.recipe.lines import parse, read_line, read_table

CASES = {
    "choices": [
        ("2 eggs", "egg", "contains"),
        ("2 eggs", "milk", "not_found"),
        ("2 tbsp butter or oil", "milk", "may_contain"),
        ("1 cup milk or cream", "milk", "contains"),
        ("walnuts (optional)", "tree_nuts", "may_contain"),
        ("olive oil, for the tuna", "fish", "not_found"),
        ("For the cheese sauce:", "milk", "not_found"),
    ],
    "a food in another's name": [
        ("4 sesame breadsticks", "sesame", "contains"),
        ("6 almond biscotti", "tree_nuts", "contains"),
        ("200 g egg noodles", "egg", "contains"),
        ("celery-seed dressing", "celery", "contains"),
        ("2 tbsp mustard mayo", "mustard", "contains"),
        ("1 cup peanut granola", "peanuts", "contains"),
        ("2 mahi-mahi fillets or tuna steaks", "fish", "contains"),
    ],
    "a food in a later phrase": [
        ("1 can tuna in soy sauce", "soy", "contains"),
        ("100 g chocolate with hazelnuts", "tree_nuts", "contains"),
        ("sardines packed in mustard", "mustard", "contains"),
        ("4 buns, sesame seeded", "sesame", "contains"),
        ("tomato sauce (such as egg)", "egg", "may_contain"),
        ("2 leeks, cut into strips 3 cups celery root", "celery", "contains"),
        ("4 biscotti (almond)", "tree_nuts", "contains"),
        ("rice cakes (such as sesame)", "sesame", "may_contain"),
        ("couscous (such as Near East® Toasted Pine Nut)", "tree_nuts", "may_contain"),
        ("oil, preferably peanut", "peanuts", "may_contain"),
    ],
    "a warning": [
        ("100 g oats (may contain nuts)", "tree_nuts", "may_contain"),
        ("100 g oats (may contain nuts)", "peanuts", "may_contain"),
        ("raisins (traces of peanuts)", "peanuts", "may_contain"),
        ("rice, may contain traces of milk, soya and sesame", "sesame", "may_contain"),
        ("rice (packed in a facility that also processes mustard)", "mustard", "may_contain"),
        ("rice (made on shared equipment with egg)", "egg", "may_contain"),
        ("rice (not suitable for sesame allergy sufferers)", "sesame", "may_contain"),
        ("almonds (may contain other nuts)", "tree_nuts", "contains"),
        ("*May contain celery.", "celery", "may_contain"),
        ("rice (may contain zorblat)", "egg", "unknown"),
    ],
    "a label's list": [
        ("100 g crisps (milk)", "milk", "contains"),
        ("1 stock cube (celery, mustard)", "mustard", "contains"),
        ("1 tbsp vinegar (sulphites)", "sulphites", "contains"),
        ("curry paste (crustaceans)", "crustaceans", "contains"),
        ("1 can clam chowder (celery)", "molluscs", "contains"),
        ("200 g tofu (soya)", "wheat", "not_found"),
        ("bread (contains: wheat, milk, egg)", "egg", "contains"),
        ("100 g cheddar (soya, milk)", "milk", "contains"),
    ],
    "marks": [
        ("nut-free almonds", "tree_nuts", "contains"),
        ("nut-free peanut butter", "peanuts", "contains"),
        ("egg-free eggs", "egg", "contains"),
        ("vegan eggs in the shell", "egg", "contains"),
        ("vegan eggs", "egg", "not_found"),
        ("animal-free egg whites", "egg", "contains"),
        ("tree nut-free granola", "peanuts", "may_contain"),
        ("peanut-free granola", "peanuts", "not_found"),
    ],
    "what we cannot read": [
        ("4 crackers (zorblat)", "lupin", "unknown"),
        ("1 cup patry rice", "wheat", "unknown"),
        ("1 zorblat", "lupin", "unknown"),
        ("butter or zorblat", "milk", "unknown"),
        ("butter and zorblat", "milk", "contains"),
        ("1 recipe pie crust", "sesame", "unknown"),
        ("1 recipe pie crust", "wheat", "contains"),
    ],
}


@pytest.mark.parametrize(("line", "allergen", "status"), [c for cs in CASES.values() for c in cs])
def test_allergen(line, allergen, status):
    assert parse(line)["allergens"][allergen] == status


def test_a_line_has_only_the_allergens_found_with_their_reasons():
    found = read_line("1 cup cheddar", built_in_lexicon()).allergens
    assert list(found) == ["milk"]
    assert found["milk"][1].startswith("cheddar is cheese")


def test_the_table_agrees_with_parse():
    lines = [line for cases in CASES.values() for line, *_ in cases]
    rows = read_table(pl.Series(lines), built_in_lexicon()).iter_rows(named=True)
    for row, answer in zip(rows, parse(lines), strict=True):
        assert tuple(answer["allergens"]) == ALLERGENS
        for status in ("contains", "may_contain", "unknown"):
            listed = [name for name, said in answer["allergens"].items() if said == status]
            assert row[f"allergens_{status}"] == listed
