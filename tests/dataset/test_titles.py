import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata.dataset.pairs.containment import containments
from recipedata.dataset.pairs.titles import read_titles


@pytest.mark.parametrize(
    ("title", "dish"),
    [
        ("Chili IV", "chili"),
        ("Chili #2", "chili"),
        ("Chef John's Best-Ever Meatloaf", "meatloaf"),
        ("mom s quick and easy meatloaf", "meatloaf"),
        ("Shepherd's Pie", "shepherd pie"),
        ("Gluten-Free, Vegan Brownies (Really!)", "brownies"),
        ("Crêpes with Figs", "crepes"),
        ("Mac 'n' Cheese", "mac and cheese"),
        ("Mac & Cheese for Two", "mac and cheese"),
        ("Chicken a la King", "chicken"),
        ("The Best", ""),
    ],
)
def test_a_title_names_a_dish(title, dish):
    assert read_titles(pl.Series([title]), ["gluten free", "vegan"])["label"].item() == dish


def test_plurals_have_one_name():
    assert read_titles(pl.Series(["Berry Patties", "Berries Patty"]), [])["name"].n_unique() == 1


@given(st.lists(st.text(max_size=30), min_size=1, max_size=5))
def test_no_title_crashes_the_reader(titles):
    assert read_titles(pl.Series(titles), ["vegan"])["name"].null_count() == 0


NAMES = st.lists(st.lists(st.sampled_from(["a", "b", "ab", "c"]), max_size=5).map(" ".join))


@given(NAMES, NAMES)
def test_the_indexed_join_equals_brute_force(bases, targets):
    found = containments(pl.Series(bases, dtype=pl.String), pl.Series(targets, dtype=pl.String))
    assert found.rows() == [
        (base_at, target_at)
        for base_at, base in enumerate(bases)
        for target_at, target in enumerate(targets)
        if base and f" {base} " in f" {target} "
    ]
