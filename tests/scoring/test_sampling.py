from collections import Counter

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from recipedata.scoring.sampling import sample_of

FOODS = ["salt", *(f"food {number}" for number in range(19))]
#: In the order of a release, whose first hundred critiques all have one food.
CRITIQUES = pl.DataFrame(
    {"critique_id": f"{food} {action} {number}", "ingredient": food, "action": action}
    for food in FOODS
    for action in ("add", "remove")
    for number in range(50)
)


def test_critiques_are_spread_over_foods_and_actions():
    sample = sample_of(CRITIQUES, 100)
    assert set(Counter(sample["ingredient"]).items()) == {(food, 5) for food in FOODS}
    assert Counter(sample["action"]) == {"add": 50, "remove": 50}
    few = sample_of(CRITIQUES, 8)
    assert (few["ingredient"].n_unique(), few["action"].eq("add").sum()) == (8, 4)


def test_the_sample_is_the_same_in_every_version():
    """Stored predictions for a sample can be scored only while it is."""
    assert sample_of(CRITIQUES, 3)["critique_id"].to_list() == [
        "food 1 remove 2",
        "food 5 add 0",
        "food 16 remove 9",
    ]


@given(st.lists(st.sampled_from("aaaabbc"), min_size=1), st.integers(1, 40), st.randoms())
def test_pairs_have_every_diet_in_proportion_whatever_their_order(diets, limit, chance):
    pairs = pl.DataFrame({"pair_id": [f"p{n}" for n in range(len(diets))], "diet": diets})
    sample, sizes = sample_of(pairs, limit), Counter(diets)
    assert len(sample) == min(limit, len(pairs))
    assert sample["diet"].n_unique() == min(limit, len(sizes))
    for diet, count in Counter(sample["diet"]).items():
        assert abs(count - len(sample) * sizes[diet] / len(pairs)) < len(sizes)
    shuffled = pairs[chance.sample(range(len(pairs)), len(pairs))]
    assert set(sample_of(shuffled, limit)["pair_id"]) == set(sample["pair_id"])
    assert set(sample_of(pairs, limit + 1)["pair_id"]) >= set(sample["pair_id"])
