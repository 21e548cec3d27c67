import polars as pl
import pytest
from building import built, recipe

from recipedata.dataset.critiques.plausibility import Company
from recipedata.dataset.critiques.sampling import draw, screen_test_recipes
from recipedata.dataset.settings.build import Critiques
from recipedata.errors import RecipeDataError
from recipedata.recipe.steps.sentences import sentences

SMALL = {"ingredients": 2, "recipes": 2, "vocabulary": "fine", "min_plausibility": 0}


def one(id, partition, lines, steps=None):
    return recipe(id, "Supper", [*lines, "rice"], steps, partition=partition)


TRAIN = [
    one(
        f"train{n}",
        "train",
        ["cheddar", *["leek"] * (n < 8), *["kale"] * (n < 4), *["fig"] * (n < 2)],
    )
    for n in range(10)
]
TEST = [
    one("short", "test", ["cheddar", "leek"], ["Boil rice. Top with the cheese. Wait."]),
    one("named", "test", ["cheddar", "leek", "fig"], ["Grate cheddar.", "Add leeks.", "Melt it."]),
    one("kale1", "test", ["kale"], ["Steam the kale."]),
    one("kale2", "test", ["kale", "tofu"], ["Fry tofu with kale."]),
    one("unmentioned", "test", ["cheddar", "kale"]),
    one("either", "test", ["cheddar or brie", "kale or chard"], ["Bake cheddar on kale."]),
    one("unlisted", "test", ["tofu"], ["Serve with cheddar and kale."]),
    one("long", "test", ["cheddar"], ["Stir well. " * 21]),
    TRAIN[0] | {"id": "copied", "partition": "test"},
]


@pytest.fixture(scope="module")
def critiques(tmp_path_factory):
    root = tmp_path_factory.mktemp("critiques")
    settings = {"vocabulary": {"min_recipes": 1}, "candidates": {"evidence": ["tag"]}}
    return built(root, TRAIN + TEST, critiques=SMALL, **settings)("critiques")


def test_the_least_popular_is_the_least_with_enough_test_recipes(critiques):
    assert set(critiques["ingredient"]) == {"cheddar", "kale"}


def test_a_removal_masks_the_sentences_that_mention_it(critiques):
    removals = critiques.filter(ingredient="cheddar", action="remove")
    assert dict(removals.select("recipe_id", "masked_steps").rows()) == {"short": [1], "named": [0]}


def test_an_addition_is_in_neither_list_nor_steps(critiques):
    additions = critiques.filter(ingredient="cheddar", action="add")
    assert set(additions["recipe_id"]) == {"kale1", "kale2"}


def test_a_removal_that_would_change_nothing_is_skipped(critiques):
    assert {"unmentioned", "either"}.isdisjoint(critiques["recipe_id"])


def test_a_critique_has_its_lines_and_only_an_addition_a_plausibility(critiques):
    assert critiques.filter(recipe_id="kale1")["lines"][0].to_list() == ["kale", "rice"]
    assert critiques["plausibility"].is_null().equals(critiques["action"] == "remove")


def test_an_addition_goes_with_its_recipe_unless_the_draw_is_uniform():
    stews = [["pork", "onion", "bean"], ["pork", "onion", "water"], ["pork", "bean", "water"]]
    company = Company(pl.Series([*stews, ["peach", "flour", "water"]] * 20))
    pool = pl.DataFrame({"id": ["stew", "scone"], "terms": [["onion", "bean"], ["peach", "flour"]]})

    def additions(least):
        limits = {"min_plausibility": least, "max_ingredients": 20, "max_steps": 20}
        drawn = draw(pool, ["pork"], company, Critiques(**SMALL | limits), seed=0)
        return dict(drawn.select("id", "plausibility").rows())

    assert additions(0.3) == {"stew": 1}
    assert additions(0) == {"stew": 1, "scone": 0}


def test_long_recipes_and_copies_of_train_are_not_critiqued(critiques):
    assert {"long", "copied"}.isdisjoint(critiques["recipe_id"])


@pytest.mark.parametrize(
    ("wanted", "reasons"), [(1, ["copy_in_train", "other_partition"]), (2, [None, None])]
)
def test_other_partitions_serve_only_when_the_test_partition_has_too_few(wanted, reasons):
    partitions = ["test", "test", "train", "validation", "test"]
    recipes = pl.LazyFrame(
        {"id": list("abcde"), "partition": partitions, "split": ["test"] * 4 + ["train"]}
    ).with_columns(family="id", cluster="id", terms=["fig"], ingredients=["fig"], sentences=1)
    settings = Critiques(**SMALL | {"recipes": wanted}, max_ingredients=20, max_steps=20)
    assert screen_test_recipes(recipes, settings)["reason"].to_list() == [None, None, *reasons]


def test_the_coarse_vocabulary_is_the_default_where_there_is_one(demo):
    for corpus, vocabulary in (("demo_recipe1m", "coarse"), ("demo_foodcom", "fine")):
        critiques = pl.read_parquet(demo / "release" / corpus / "critiques")
        assert set(critiques["vocabulary"]) == {vocabulary}


def test_asking_for_a_coarse_vocabulary_that_is_not_there_fails(tmp_path):
    with pytest.raises(RecipeDataError, match="no coarse vocabulary"):
        built(tmp_path, [recipe("a", "Rice", ["rice"])], critiques={"vocabulary": "coarse"})


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Heat to 350 degrees F. Grease a pan.", ["Heat to 350 degrees F.", "Grease a pan."]),
        ("Add 1 tsp. Tabasco and 1.5 cups Dr. Pepper.", None),
        ("1. Mix (gently!) Then wait.", ["Mix (gently!)", "Then wait."]),
        ("cook 5 min. , stirring", None),
    ],
)
def test_steps_split_into_sentences(step, expected):
    found = pl.DataFrame({"steps": [[step]]}).select(sentences(pl.col("steps"))).item()
    assert found.to_list() == (expected or [step])
