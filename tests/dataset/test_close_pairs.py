import numpy as np
import polars as pl
import pytest
from building import built, recipe
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.dataset.pairs import neighbours
from recipedata.dataset.pairs.baskets import Baskets
from recipedata.dataset.pairs.methods import BITS, methods_of
from recipedata.food.lexicon import built_in_lexicon

BATTER = ["2 cups sugar", "4 eggs", "1 cup flour", "1/2 cup cocoa powder", "1 tsp vanilla extract"]
BAKE = ["Beat it all, spread it in a dish and bake it."]
OIL = ["1 cup canola oil", *BATTER, "1 tsp kosher salt", "1 cup pecans or walnuts"]
RECIPES = [
    recipe(
        "base", "Wicked Fudgy Brownies", ["1 cup butter", *BATTER, "salt", "1 cup walnuts"], BAKE
    ),
    recipe("oil", "Fudgy Lunchbox Brownies", OIL, ["Beat well.", "Spread in a dish. Bake."]),
    recipe("flavour", "Fudgy Raspberry Brownies", [*OIL, "2 cups raspberries"]),
    recipe("another_dish", "Fudgy Cookies", [*OIL, "1 tsp baking soda"]),
    *(recipe(f"other{n}", f"Supper {chr(97 + n)}x", ["rice", "leek"]) for n in range(20)),
]


def dairy_free(table, name):
    return table(name).filter(base_id="base", diet="dairy_free")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    root = tmp_path_factory.mktemp("close")
    return built(root, RECIPES, last="pairs")


def test_an_edit_under_another_name_is_found_by_its_contents(table):
    (pair,) = dairy_free(table, "pairs").iter_rows(named=True)
    assert (pair["target_id"], pair["route"], pair["close"]) == ("oil", "content", True)
    assert (pair["removed"], pair["added"], pair["overlap"]) == (
        ["butter"],
        ["vegetable oil"],
        7 / 9,
    )
    assert (pair["base_lines"][0], pair["target_lines"]) == ("1 cup butter", OIL)


def test_a_new_headline_flavour_is_not_close_and_another_dish_is_no_candidate(table):
    assert dairy_free(table, "dropped_pairs").select("target_id", "reason").rows() == [
        ("flavour", "not_close")
    ]
    assert set(dairy_free(table, "candidates")["target_id"]) == {"oil", "flavour"}


@pytest.mark.parametrize("candidates", [{"routes": ["name"]}, {"containment": "plain"}])
def test_the_content_route_can_be_closed(tmp_path, candidates):
    table = built(tmp_path, RECIPES, last="candidates", candidates=candidates)
    assert dairy_free(table, "candidates").is_empty()


def test_the_content_route_works_alone(tmp_path):
    recipes = [RECIPES[0], RECIPES[1] | {"title": RECIPES[0]["title"]}]
    table = built(tmp_path, recipes, last="candidates", candidates={"routes": ["content"]})
    assert dairy_free(table, "candidates")["route"].to_list() == ["content"]


def test_methods_are_told_by_the_starts_of_words():
    steps = [["Bake it."], ["Roasted, it is done"], [], ["A surprise"], ["Fry", "then bake"]]
    baked, roasted, none, inside, both = methods_of(pl.Series(steps))
    assert (roasted, none, inside) == (baked, 0, 0)
    assert both.bit_count() == 2


def test_rolling_out_is_told_from_other_rolling():
    out, balls = methods_of(pl.Series([["Roll out the dough."], ["Roll into balls."]]))
    assert out ^ balls == BITS["cookie cutter"]


seeded = settings(derandomize=True, deadline=None)
FOODS = ["salt", "kosher salt", "butter", "margarine", "leek", "fig", "zorblax"]
SIDE = st.dictionaries(st.sampled_from(FOODS), st.integers(0, 2))


def settled(side, other, lexicon):
    lines = {}
    for food, choice in side.items():
        lines.setdefault(choice or food, []).append(lexicon.purchase(food))
    return {next((food for food in line if food in other), line[0]) for line in lines.values()}


@seeded
@given(st.lists(st.tuples(SIDE, SIDE), min_size=1, max_size=4))
def test_a_line_of_alternatives_is_the_one_that_the_other_side_has(pairs):
    lexicon, numbers = built_in_lexicon(), pl.List(pl.UInt32)
    rows = [(list(s), list(s.values()), [0] * len(s)) for pair in pairs for s in pair]
    schema = {"ingredients": pl.List(pl.String), "choices": numbers, "weights": numbers}
    baskets = Baskets.of(pl.DataFrame(rows, schema, orient="row"), lexicon)
    base = 2 * pl.int_range(len(pairs), dtype=pl.UInt32, eager=True)
    sides = baskets.beside(baskets, base, base + 1)
    for at, (ours, theirs) in enumerate(pairs):
        had = settled(ours, set(map(lexicon.purchase, theirs)), lexicon)
        has = settled(theirs, had, lexicon)
        assert [baskets.names(side)[at].to_list() for side in sides] == [sorted(had), sorted(has)]
        assert sides.overlap()[at] == len(had & has) / max(len(had | has), 1)


@seeded
@given(st.lists(st.integers(1, 6000), max_size=6))
def test_blocks_hold_every_recipe_once_and_cut_only_a_dish_that_is_too_common(sizes):
    heads = np.repeat(np.arange(len(sizes)), sizes).astype(np.uint32)
    blocks = list(neighbours._blocks(np.arange(len(heads)), heads))
    assert [row for block in blocks for row in block] == list(range(len(heads)))
    assert all(len(block) <= neighbours.MAX_BLOCK for block in blocks)
    for head, size in enumerate(sizes):
        assert size > neighbours.MAX_BLOCK or sum(head in heads[rows] for rows in blocks) == 1
