import datasets
import pytest
from building import CORPUS, build, built, configure, recipe, released, workspace_of

from recipedata.dataset.releasing.configs import RELEASE
from recipedata.errors import RecipeDataError

DIETS = {
    *("vegetarian", "gluten_free", "dairy_free"),
    *("low_carb", "low_calorie", "low_fat", "low_sugar"),
}


def load(root, corpus, config, cache):
    return datasets.load_dataset(str(root / "release" / corpus), config, cache_dir=str(cache))


# The demo has no overrides.
@pytest.mark.parametrize(
    "table", [c.table for c in RELEASE.configs if c.table.name != "overrides"], ids=lambda t: t.name
)
def test_the_demo_has_every_config_and_datasets_loads_it(demo, tmp_path, table):
    loaded = load(demo, "demo_recipe1m", table.name, tmp_path)
    every = ["train", "validation", "test"]
    splits = dict.fromkeys(("recipes", "pairs", "requests", "minimal_edits"), every)
    splits["critiques"] = ["test"]
    assert list(loaded) == splits.get(table.name, ["train"])
    assert all(rows.column_names == list(table.columns) and len(rows) for rows in loaded.values())


@pytest.mark.parametrize("corpus", ["demo_foodcom", "demo_recipe1m"])
def test_the_demo_has_every_diet_in_every_split_and_says_that_it_is_a_demo(demo, corpus):
    for pairs in released(demo, corpus, "pairs").partition_by("split"):
        assert set(pairs["diet"]) == DIETS
    assert "This is a demo" in (demo / "release" / corpus / "README.md").read_text()


def test_datasets_does_not_serve_an_earlier_build_from_its_cache(demo_copy, tmp_path):
    before = load(demo_copy, "demo_foodcom", "pairs", tmp_path)
    configure(demo_copy, pairs={"min_overlap": 0.6})
    build(demo_copy, "demo_foodcom", first="pairs")
    assert len(load(demo_copy, "demo_foodcom", "pairs", tmp_path)["train"]) < len(before["train"])


def test_a_tiny_corpus_leaves_configs_out_and_says_so(tmp_path, capsys):
    built(tmp_path, [recipe("00001e5", "nan", ["1 egg"]), recipe("NA", "null", ["1 leek"])])
    card = (tmp_path / "release" / CORPUS / "README.md").read_text()
    assert "No pairs were found" in card
    assert "No pairs were found" in capsys.readouterr().out
    assert "This is a demo" not in card
    assert not (tmp_path / "release" / CORPUS / "pairs").exists()

    recipes = load(tmp_path, CORPUS, "recipes", tmp_path / "cache")
    recipes = datasets.concatenate_datasets(list(recipes.values())).sort("id")
    assert (list(recipes["id"]), list(recipes["title"])) == (["00001e5", "NA"], ["nan", "null"])
    assert recipes.features["coarse_ingredients"].feature.dtype.endswith("string")


@pytest.mark.parametrize(
    ("share", "message"), [(0.05, "max_rejected_share"), (1, "At least one recipe")]
)
def test_a_build_in_which_no_recipe_survives_fails(tmp_path, share, message):
    workspace_of(tmp_path, [recipe("a", "Soup", [])], ingest={"max_rejected_share": share})
    with pytest.raises(RecipeDataError, match=message):
        build(tmp_path)
