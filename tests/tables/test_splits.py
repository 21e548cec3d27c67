import random
import shutil

import polars as pl
from building import build, configure, released
from hypothesis import given
from hypothesis import strategies as st

from recipedata.pairs.splits import largest_dish_share, split_pairs
from recipedata.settings.recipes import Splits

SETTINGS = Splits(evaluation_pairs=200, max_dish_share=0.02, pinned={})
COLUMNS = dict.fromkeys(("base_family", "target_family", "diet", "dish"), pl.String)


def split(edges):
    pairs = pl.DataFrame(edges, COLUMNS, orient="row").with_row_index("pair_id")
    return split_pairs(pairs.cast({"pair_id": pl.String}), SETTINGS, seed=0)[0]


FAMILY = st.integers(0, 40).map(str)


@given(
    st.lists(
        st.tuples(FAMILY, FAMILY, st.sampled_from("xyz"), st.sampled_from("abcd")),
        min_size=20,
        max_size=80,
    )
)
def test_no_family_is_on_two_sides_and_train_keeps_every_diet(edges):
    pairs = split(edges)
    sides = pairs.drop_nulls("split").unpivot(["base_family", "target_family"], index="split")
    assert sides.unique(["value", "split"])["value"].is_unique().all()
    assert set(pairs.filter(split="train")["diet"]) == set(pairs["diet"])
    assert len(pairs.filter(split="test")) <= len(edges) // 10
    assert pairs["split"].is_null().equals(pairs["reason"].is_not_null())


def test_a_skewed_corpus_gives_full_varied_splits_at_little_cost():
    rng = random.Random(0)
    edges = [
        (f"{dish}b{rng.randrange(size)}", f"{dish}t{rng.randrange(size)}", "common", str(dish))
        for dish in range(1, 600)
        for size in [1 + 40 // dish]
        for _ in range(2 + 600 // dish)
    ]
    edges += [(f"rare{n}b", f"rare{n}t", "rare", f"rare{n}") for n in range(3)]
    pairs = split(edges)
    for name in ("validation", "test"):
        held = pairs.filter(split=name)
        assert len(held) == 200
        assert largest_dish_share(held) <= 0.02
        assert set(held["diet"]) == {"common", "rare"}
    assert pairs["split"].null_count() <= 200


def test_pinning_keeps_the_evaluation_pairs_through_a_new_seed(demo_copy):
    corpus = "demo_foodcom"

    def evaluation():
        pairs = released(demo_copy, corpus, "pairs").filter(pl.col("split") != "train")
        return set(pairs.select("pair_id", "split").rows())

    before = evaluation()
    shutil.copytree(demo_copy / "release" / corpus, demo_copy / "v1")
    configure(demo_copy, seed=1)
    build(demo_copy, corpus, first="pairs")
    assert evaluation() != before

    configure(demo_copy, splits={"pinned": {corpus: "v1"}})
    build(demo_copy, corpus, first="pairs")
    assert evaluation() == before


def test_only_evaluation_recipes_and_their_copies_are_kept_from_training(demo):
    recipes = released(demo, "demo_foodcom", "recipes")
    pairs = released(demo, "demo_foodcom", "pairs").filter(pl.col("split") != "train")
    evaluated = pl.col("id").is_in([*pairs["base_id"], *pairs["target_id"]])
    assert recipes.select(pl.col("trainable") != evaluated.any().over("family")).to_series().all()
