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
    "what we cannot read": [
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
