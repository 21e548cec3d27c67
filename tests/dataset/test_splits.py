import random
import shutil

import polars as pl
import pytest
from building import build, configure, released
from hypothesis import given
from hypothesis import strategies as st

from recipedata.dataset.pairs.holding_out import held_out_families
from recipedata.dataset.pairs.splits import largest_dish_share, losses, split_pairs
from recipedata.dataset.settings.build import Splits
from recipedata.dataset.textless.strip_and_fill import strip
from recipedata.errors import RecipeDataError

SETTINGS = Splits(
    evaluation_pairs=200,
    close_only=True,
    max_targets=3,
    max_dish_share=0.02,
    pinned={},
    outside_tests={},
)
COLUMNS = dict.fromkeys(("base_family", "target_family", "diet", "dish"), pl.String)


def split(edges, close=True, closeness=1.0, **settings):
    pairs = pl.DataFrame(edges, COLUMNS, orient="row").with_row_index("pair_id")
    pairs = pairs.with_columns(
        base_id="base_family", close=close, closeness=closeness, overlap=0.5
    ).cast({"pair_id": pl.String})
    return split_pairs(pairs, SETTINGS.model_copy(update=settings), seed=0)[0]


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
    assert len(pairs.filter(split="train")) >= 0.7 * pairs["split"].count()
    assert len(pairs.filter(split="test")) <= len(edges) // 10
    assert pairs["split"].is_null().equals(pairs["reason"].is_not_null())


def test_a_few_pairs_less_move_few_evaluation_rows():
    rng = random.Random(0)
    edges = [
        (f"{dish}b{rng.randrange(2)}", f"{dish}t{n}", "x", str(dish))
        for dish in range(1500)
        for n in range(rng.randint(1, 4))
    ]
    pairs = split(edges)
    before = pairs.filter(pl.col("split").is_in(["validation", "test"]))
    # The first to be drawn, so that all the others come after the change.
    fewer = pairs.drop("split", "reason").join(before.head(2), on="dish", how="anti")
    after = split_pairs(fewer, SETTINGS, seed=0)[0]
    assert len(before.join(after, on=["pair_id", "split"], how="anti")) < 0.05 * len(before)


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


STARS = [(f"b{n}", f"t{n}/{k}", "x", str(n)) for n in range(200) for k in range(8)]
SIX_IN_EIGHT = pl.col("pair_id") % 8 < 6


def test_evaluation_pairs_are_close_and_few_for_a_request():
    held = split(STARS, SIX_IN_EIGHT, SIX_IN_EIGHT * 1.0).filter(pl.col("split") != "train")
    assert held["close"].all()
    assert held.group_by("base_id").len()["len"].max() == 3


def test_the_closer_half_of_the_close_pairs_is_drawn_first():
    edges = [(f"b{n}", f"t{n}", "x", str(n)) for n in range(2000)]
    held = split(edges, closeness=pl.col("pair_id") / 2000).filter(pl.col("split") != "train")
    assert (len(held), held["closeness"].min() >= 0.5) == (400, True)
    assert held.filter(split="test")["closeness"].min() >= 0.8


def test_test_takes_the_closest_of_each_diet():
    edges = [(f"b{n}", f"t{n}", "xy"[n // 1000], str(n)) for n in range(2000)]
    test = split(edges, closeness=pl.col("pair_id") / 2000).filter(split="test")
    assert test["diet"].value_counts()["count"].to_list() == pytest.approx([100, 100], abs=20)


def test_one_target_is_in_few_of_the_closest_pairs_of_a_split():
    edges = [(f"b{n}/{k}", f"t{n}", "x", f"{n}/{k}") for n in range(500) for k in range(8)]
    assert split(edges).filter(split="test")["target_family"].value_counts()["count"].max() == 4


def test_without_close_pairs_only_a_setting_gives_evaluation_splits():
    assert set(split(STARS, close=False)["split"]) == {"train"}
    assert "test" in split(STARS, close=False, close_only=False)["split"]


@pytest.mark.parametrize("dishes", [1, 3])
def test_a_corpus_of_a_few_dishes_keeps_most_pairs_in_train_and_reports_its_loss(dishes):
    rng = random.Random(0)
    edges = [
        (f"{dish}/{rng.randrange(20)}", f"{dish}/{rng.randrange(20)}", rng.choice("xyz"), str(dish))
        for dish in range(dishes)
        for _ in range(360 // dishes)
    ]
    pairs = split(edges)
    assert len(pairs.filter(split="train")) >= 0.7 * pairs["split"].count()
    assert set(pairs["split"].drop_nulls()) == {"train", "validation", "test"}
    (warning,) = losses(pairs)
    assert warning.startswith(f"{pairs['split'].null_count():,} of {len(pairs):,} pairs")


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


def evaluated(root, corpus):
    """The evaluation pairs by their texts, and the steps of every recipe that is scored."""
    pairs = released(root, corpus, "pairs").filter(pl.col("split") != "train")
    ids = [
        *pairs["base_id"],
        *pairs["target_id"],
        *released(root, corpus, "critiques")["recipe_id"],
    ]
    recipes = released(root, corpus, "recipes").filter(pl.col("id").is_in(ids))
    texts = pairs.select("split", "diet", pl.col("base_steps", "target_steps").list.join(" "))
    return sorted(texts.rows()), set(recipes["steps"].list.join(" "))


@pytest.mark.parametrize("change", ["one source is renamed", "the ids go to other recipes"])
def test_pinned_recipes_are_known_by_their_content(demo_copy, change):
    corpus = "demo_foodcom"
    pairs, scored = evaluated(demo_copy, corpus)
    shutil.copytree(demo_copy / "release" / corpus, demo_copy / "v1")
    dump = pl.read_csv(demo_copy / "demo" / "foodcom" / "RAW_recipes.csv", infer_schema=False)
    if change == "the ids go to other recipes":
        dump = dump.with_columns(pl.col("id").reverse())
    dump.gather_every(2).write_csv(demo_copy / "a.csv")
    dump.gather_every(2, offset=1).write_csv(demo_copy / "b.csv")
    prefix = "new:" if change == "one source is renamed" else ""
    sources = {"a": {"path": "a.csv", "id_prefix": ""}, "b": {"path": "b.csv", "id_prefix": prefix}}
    configure(demo_copy, corpora={corpus: {"sources": sources}}, baselines={"score": False})
    configure(demo_copy, splits={"pinned": {corpus: "v1"}})
    build(demo_copy, corpus)
    trained = released(demo_copy, corpus, "recipes").filter(split="train")
    assert scored.isdisjoint(trained["steps"].list.join(" "))
    assert evaluated(demo_copy, corpus)[0] == pairs


def test_a_release_without_text_cannot_be_pinned(demo_copy):
    strip(demo_copy / "release" / "demo_foodcom", demo_copy / "v1")
    configure(demo_copy, splits={"pinned": {"demo_foodcom": "v1"}})
    with pytest.raises(RecipeDataError, match="recipedata fill"):
        build(demo_copy, "demo_foodcom", first="pairs")


def test_a_family_follows_its_pairs_and_otherwise_its_partitions():
    partitions = {
        "paired": ["test"],
        "claimed": ["train"],
        "copied": ["test", "train"],
        "mixed": ["validation", "test"],
        "alone": ["validation"],
        "barred": ["train"],
    }
    groups = pl.LazyFrame({"family": partitions.keys(), "partition": partitions.values()})
    pairs = pl.DataFrame({"base_family": "paired", "target_family": "paired", "split": "train"})
    claimed = pl.DataFrame({"family": "claimed", "split": "test"})
    held_out = held_out_families(groups.explode("partition"), pairs, claimed, pl.Series(["barred"]))
    assert dict(held_out.rows()) == {
        "barred": "test",
        "claimed": "test",
        "mixed": "test",
        "alone": "validation",
    }


@pytest.mark.parametrize("corpus", ["demo_foodcom", "demo_recipe1m"])
def test_a_family_is_in_the_files_of_one_split_in_every_config(demo, corpus):
    recipes = released(demo, corpus, "recipes")
    family, splits = dict(recipes.select("id", "family").rows()), {}
    columns = {"recipes": ["id"], "pairs": ["base_id", "target_id"], "critiques": ["recipe_id"]}
    for config, names in columns.items():
        for file in (demo / "release" / corpus / config).iterdir():
            for id_ in pl.read_parquet(file, columns=names).unpivot()["value"]:
                splits.setdefault(family[id_], set()).add(file.name.partition("-")[0])
    assert all(splits[name] == {split} for name, split in recipes.select("family", "split").rows())
    assert set(recipes["split"]) == {"train", "validation", "test"}
    assert recipes["trainable"].equals(recipes["split"] == "train")
