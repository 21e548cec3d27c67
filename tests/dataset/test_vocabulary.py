import polars as pl
import pytest
from building import built, recipe

from recipedata.food import coarse


def vocabulary(counts):
    return dict(coarse.coarse_vocabulary(counts).select("ingredient", "members").rows())


def test_a_coarse_name_is_folded_as_inverse_cooking_folds_it():
    names = pl.Series(["2% Milk", "half & half", "Shake 'n Bake!", "a.1. sauce"])
    assert pl.select(coarse.coarse_name(pl.lit(names))).to_series().to_list() == [
        "milk",
        "half_and_half",
        "shake_and_bake",
        "a_sauce",
    ]


def test_names_cluster_under_their_last_word_before_their_first():
    counts = {"peanut_butter": 5, "peanut": 10, "butter": 5, "peanut_flour": 1}
    assert vocabulary(counts) == {
        "<end>": [],
        "butter": ["peanut_butter", "butter"],
        "peanut": ["peanut", "peanut_flour"],
        "<pad>": [],
    }


def test_two_words_head_a_cluster_when_no_one_word_does():
    assert vocabulary({"dry_bay_leaf": 5, "bay_leaf": 5})["bay_leaf"] == [
        "dry_bay_leaf",
        "bay_leaf",
    ]


def test_plurals_fold_into_singulars_and_rare_or_empty_clusters_go():
    found = vocabulary({"tomatoes": 5, "limes": 5, "": 50, "fig": 9, "lime": 5, "tomato": 5})
    assert list(found) == ["<end>", "lime", "tomato", "<pad>"]
    assert found["tomato"] == ["tomato", "tomatoes"]


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ({}, 2),
        ({"partition": "test"}, None),
        ({"names": ["fig"]}, None),
        ({"names": ["fig"] * 19}, 19),
        ({"names": ["fig"] * 20}, None),
        ({"steps": 1}, None),
        ({"steps": 20}, None),
        ({"step_characters": 19}, None),
    ],
)
def test_only_train_recipes_of_ordinary_size_count(change, count):
    source = {"partition": "train", "names": ["fig", "fig"], "steps": 2, "step_characters": 20}
    counts = coarse.count_names(pl.DataFrame([source | change]))
    assert counts.get("fig") == count
    assert counts["peanut_butter"] == 1


def test_a_new_name_finds_its_entry_through_its_head():
    entries = coarse.coarse_vocabulary({"oil": 5, "olive_oil": 5})
    found = coarse.coarse_terms(["olive_oil", "truffle_oil", "truffle"], entries)
    assert found == {"olive_oil": "oil", "truffle_oil": "oil", "truffle": "truffle"}


def test_the_fine_vocabulary_counts_recipes_and_the_coarse_one_counts_rejects_too(tmp_path):
    steps = ["Chop everything finely.", "Fry it."]
    recipes = [
        recipe(
            f"r{n}", "Fry" if n else "", ["2 leeks", "1 leek", "fig" if n > 1 else "kale"], steps
        )
        | {"partition": "train"}
        for n in range(11)
    ]
    recipes[0]["ingredients"].append("1 fig")
    table = built(tmp_path, recipes, last="vocabulary", ingest={"max_rejected_share": 0.5})
    assert table("vocabulary").select("ingredient", "recipes").rows() == [("leek", 10)]
    assert table("coarse_vocabulary")["ingredient"].to_list() == ["<end>", "leek", "fig", "<pad>"]


def test_a_corpus_without_partitions_has_no_coarse_vocabulary(demo):
    assert not (demo / "release" / "demo_foodcom" / "coarse_vocabulary").exists()
