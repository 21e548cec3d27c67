from functools import cache
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata.benchmark.scoring.actions import VERBS, actions
from recipedata.benchmark.scoring.steps import Dish
from recipedata.benchmark.scoring.trees import MAX_ACTIONS, Node, nted, workflow


@pytest.fixture
def tree(lexicon):
    foods = ("butter", "egg", "flour", "sugar")
    return lambda *steps: workflow(Dish("Biscuits", foods, steps), lexicon)


def test_the_verbs_are_sorted_lemmas():
    lines = (files("recipedata.benchmark.scoring") / "verbs.txt").read_text().splitlines()
    assert lines == sorted(VERBS)
    assert all(verb.isalpha() and verb.islower() for verb in VERBS)
    assert len(VERBS) >= 250


@pytest.mark.parametrize(
    ("step", "verbs"),
    [
        ("In a bowl mix well, then CHILL.", "mix chill"),
        ("Sauté over medium heat, stirring often", "saute stir"),
        ("Bring to a boil and reduce heat.", "bring boil reduce"),
        ("Pour the mix into a greased baking dish.", "pour"),
        ("Caramelise until golden brown before serving", "caramelize serve"),
    ],
)
def test_actions_are_verbs_and_not_their_namesakes(step, verbs):
    assert [verb for _, verb in actions(step, ()) if verb] == verbs.split()


def test_a_food_joins_its_verb_at_its_first_mention(tree):
    assert tree("Cream the sugar and butter. To the eggs, add flour and more sugar.", "Bake.") == [
        ("cream", ["butter", "sugar"]),
        ("add", ["egg", "flour"]),
        ("bake", []),
        ("", []),
    ]


def test_a_verb_inside_a_food_is_no_action(tree):
    assert tree("Sift flour and brown sugar.")[:-1] == [("sift", ["brown sugar", "flour"])]


def test_neither_step_breaks_nor_the_order_of_foods_count(tree):
    assert tree("Mix egg and flour.", "Bake.") == tree("Mix flour and egg. Bake.")


@pytest.mark.parametrize(
    ("other", "distance"),
    [
        ("Mix the flour and egg. Fry.", 1 / 8),
        ("Mix the flour. Bake.", 1 / 7),
        ("Mix the flour and egg. Chill. Bake.", 1 / 9),
        ("Flour and egg.", 2 / 6),
        ("", 1),
    ],
)
def test_distances_of_worked_examples(tree, other, distance):
    assert nted(tree("Mix the flour and egg. Bake."), tree(other)) == pytest.approx(distance)


def test_a_tree_stops_growing(tree):
    assert len(tree("Mix, " * 2 * MAX_ACTIONS)) == MAX_ACTIONS + 1


def as_forest(nodes):
    forest = ()
    for verb, foods in nodes:
        forest = ((verb, (*((food, ()) for food in foods), *forest)),)
    return forest


def size(forest):
    return sum(1 + size(children) for _, children in forest)


@cache
def by_definition(one, other):
    if not one or not other:
        return size(one) + size(other)
    (label, children), (other_label, other_children) = one[-1], other[-1]
    return min(
        1 + by_definition(one[:-1] + children, other),
        1 + by_definition(one, other[:-1] + other_children),
        (label != other_label)
        + by_definition(children, other_children)
        + by_definition(one[:-1], other[:-1]),
    )


FOODS = st.lists(st.sampled_from(["egg", "oil", "salt"]), unique=True)
ACTIONS = st.lists(st.builds(Node, st.sampled_from(["mix", "fry"]), FOODS), min_size=1, max_size=4)
TREES = st.builds(lambda nodes, foods: [*nodes, Node("", foods)], ACTIONS, FOODS)


@given(TREES, TREES)
def test_the_distance_is_the_textbook_one(one, other):
    forests = as_forest(one), as_forest(other)
    expected = by_definition(*forests) / (sum(map(size, forests)) - 2)
    assert nted(one, other) == pytest.approx(expected)
    assert 0 <= expected <= 1
