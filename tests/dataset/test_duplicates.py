import random

import polars as pl
import pytest

from recipedata.dataset.duplicates.groups import describe, find_copies, group
from recipedata.dataset.duplicates.minhash import signatures
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.settings.build import Duplicates

SETTINGS = Duplicates(min_similarity=0.65, min_ingredient_overlap=0.5)
WORDS = [f"word{n}" for n in range(400)]
FOODS = [f"food{n}" for n in range(60)]


def invent(rng, id):
    steps = [" ".join(rng.choices(WORDS, k=12)) for _ in range(5)]
    return {"id": id, "ingredients": rng.sample(FOODS, 8), "steps": steps, "partition": None}


def grouped(recipes):
    recipes = [{"source": "one", "complete": True, "title": "Stew"} | one for one in recipes]
    frame = pl.DataFrame(recipes, schema_overrides={"partition": pl.String})
    copies = find_copies(frame.lazy(), signatures(frame), SETTINGS)
    return group(frame.select("id", "partition"), copies, seed=0)


@pytest.fixture
def rng():
    return random.Random(0)


def test_reworded_reposts_are_found_and_nothing_else_is(rng):
    def reworded(step):
        words = [rng.choice(WORDS) if rng.random() < 0.15 else word for word in step.split()]
        return " ".join(words).upper() + "!"

    originals = [invent(rng, f"a{n:03}") for n in range(600)]
    reposts = [
        one | {"id": "b" + one["id"][1:], "steps": [" ".join(map(reworded, one["steps"]))]}
        for one in originals[:300]
    ]
    groups = grouped(originals + reposts)
    found = groups.tail(300).select(pl.col("cluster") == "a" + pl.col("id").str.slice(1))
    assert found.to_series().mean() >= 0.95
    assert groups.head(600)["family"].n_unique() == 600


def test_changing_one_ingredient_is_an_edit_and_not_a_repost(rng):
    base = invent(rng, "a")
    edit = base | {"id": "b", "ingredients": ["tofu", *base["ingredients"][1:]]}
    groups = grouped([base, edit, base | {"id": "c"}])
    assert groups["cluster"].to_list() == ["a", "b", "a"]
    assert groups["family"].to_list() == ["a", "a", "a"]
    assert groups["partition"].n_unique() == 1


@pytest.mark.parametrize("shared", ["steps", "ingredients"])
def test_sharing_only_steps_or_only_ingredients_is_no_copy(rng, shared):
    one = invent(rng, "a")
    assert grouped([one, invent(rng, "b") | {shared: one[shared]}])["family"].n_unique() == 2


def test_a_recipe_posted_a_thousand_times_is_one_cluster(rng):
    one = invent(rng, "a")
    assert grouped([one | {"id": str(n)} for n in range(1000)])["cluster"].n_unique() == 1


def test_the_sources_partitions_stand_and_crossings_are_counted(rng):
    one = invent(rng, "a") | {"partition": "train"}
    figures = describe(grouped([one, one | {"id": "b", "partition": "test"}, invent(rng, "c")]))
    assert figures["clusters_across_partitions"] == figures["test_recipes_with_copy_in_train"] == 1


def test_drawn_partitions_do_not_move_when_the_corpus_grows(rng):
    recipes = [invent(rng, f"r{n}") for n in range(1000)]
    whole = grouped(recipes)["partition"]
    assert grouped(recipes[500:])["partition"].equals(whole[500:])
    assert 0.65 < (whole == "train").mean() < 0.75


@pytest.mark.parametrize(
    ("kept", "copy", "shares"),
    [
        (3, {"source": "other", "complete": False, "title": "Pot"}, {"cluster", "family"}),
        (3, {"complete": False}, set()),
        (3, {"source": "other", "complete": False, "steps": ["Stir it all."]}, set()),
        (7, {"source": "other", "title": "stew!"}, {"cluster", "family"}),
        (7, {"source": "other", "title": "Vegan stew"}, {"family"}),
        (7, {}, {"family"}),
    ],
)
def test_another_dump_may_list_one_recipes_foods_otherwise(rng, kept, copy, shares):
    original = invent(rng, "a")
    again = original | {"id": "b", "ingredients": original["ingredients"][:kept]} | copy
    groups = grouped([original, again])
    assert {name for name in ("cluster", "family") if groups[name].n_unique() == 1} == shares


def test_every_outside_copy_is_found_however_often_it_is_repeated(rng):
    def frame(recipes):
        return pl.DataFrame(recipes).with_columns(complete=True, title=pl.col("id"))

    ours = [invent(rng, f"ours {n}") for n in range(200)]
    repeats = [ours[7] | {"id": f"repeat {n}"} for n in range(100)]
    edits = [
        one | {"id": f"edit of {one['id']}", "ingredients": [*one["ingredients"][1:], "kale"]}
        for one in ours[150:]
    ]
    theirs = [*repeats, *(invent(rng, f"new {n}") for n in range(200)), *edits]
    shards = [frame(ours[:60]).lazy(), frame(ours).lazy().clear(), frame(ours[60:]).lazy()]
    assert set(find_outside_copies(frame(theirs), shards, SETTINGS).rows()) == {
        *((one["id"], "ours 7", 1) for one in repeats),
        *((one["id"], one["id"].removeprefix("edit of "), 0.889) for one in edits),
    }


def test_a_copy_without_a_partition_takes_its_originals(rng):
    tested = [invent(rng, f"a{n}") | {"partition": "test"} for n in range(20)]
    copies = [one | {"id": f"b{one['id']}", "source": "other", "partition": None} for one in tested]
    assert set(grouped(tested + copies)["partition"]) == {"test"}
