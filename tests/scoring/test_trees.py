from importlib.resources import files

import pytest
from apted import APTED
from apted.helpers import Tree
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps.actions import VERBS, actions
from recipedata.scoring.trees import Node, nted, workflow


@pytest.fixture
def tree(lexicon):
    foods = ("butter", "egg", "flour", "sugar")
    return lambda *steps: workflow(ParsedRecipe.of_foods("Biscuits", foods, steps, lexicon))


def test_the_verbs_are_sorted_lemmas():
    lines = (files("recipedata.recipe.steps") / "verbs.txt").read_text().splitlines()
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
    assert [verb for _, verb in actions(step, ())] == verbs.split()


def test_a_food_joins_its_verb_at_its_first_mention(tree):
    assert tree("Cream the sugar and butter. To the eggs, add flour and more sugar.", "Bake.") == [
        ("cream", ["butter", "sugar"]),
        ("add", ["egg", "flour"]),
        ("bake", []),
        ("", []),
    ]


def test_a_verb_inside_a_food_is_no_action(tree):
    assert tree("Sift flour and brown sugar.")[:-1] == [("sift", ["flour", "sugar"])]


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


def as_tree(nodes):
    earlier = []
    for verb, foods in nodes:
        earlier = [Tree(f"to {verb}", *map(Tree, foods), *earlier)]
    return earlier[0]


FOODS = st.lists(st.sampled_from(["egg", "oil", "salt", "mix"]), unique=True)
ACTIONS = st.lists(st.builds(Node, st.sampled_from(["mix", "fry", "bake"]), FOODS), max_size=6)
TREES = st.builds(lambda nodes, foods: [*nodes, Node("", foods)], ACTIONS, FOODS)


@settings(max_examples=200)
@given(TREES, TREES)
def test_the_distance_is_that_of_a_general_tree_library(one, other):
    distance = APTED(as_tree(one), as_tree(other)).compute_edit_distance()
    below_roots = sum(1 + len(node.foods) for node in (*one, *other)) - 2
    assert nted(one, other) == pytest.approx(distance / max(below_roots, 1))
    assert 0 <= nted(one, other) <= 1
