import pytest
from building import CHECKOUT, write_files

from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import RECIPES
from recipedata.engine.runner import prepare
from recipedata.errors import RecipeDataError


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("min_overlap:", "min_overlp:", "'min_overlp'. Did you mean 'min_overlap'.*allow_caveats"),
        ("  low_fat:", "  lowfat:", "diets.lowfat.*'vegetarian'.*'low_fat'"),
        ("min_recipes: 10", "min_recipes: ten", "vocabulary.min_recipes.*'ten'"),
        ("max_dish_share: 0.02", "max_dish_share: 2", "splits.max_dish_share.*less than"),
        ("[tag, title, ingredients, nutrition]", "[tags]", "candidates.evidence.*'tag', 'title'"),
        ("demo_foodcom:", "demo; rm:", "corpora.demo; rm"),
        ("pinned: {}", "pinned: {web: old}", "no corpus 'web'"),
        ("pinned: {}", "pinned: {demo_foodcom: demo}", "no pairs/"),
        ("seed: 0", "seed: 0\nseed: 1", "not valid YAML"),
        ("format: 2", "format: 99", "newer recipedata"),
        ("false\n    bans: [tree nut", "true\n    bans: [tree nutt", "tree nutt"),
        ("demo/recipe1m", "demo/recipe1m\n    pairs: absent.parquet", "fetch recipepairs --pairs"),
        ("demo/recipe1m", "data/layer1.json", "layer1.json.*(request|access)"),
    ],
)
def test_a_wrong_setting_is_named_before_work_starts(tmp_path, right, wrong, message):
    write_files(tmp_path, {})
    params = tmp_path / "params.yaml"
    assert right in params.read_text()
    params.write_text(params.read_text().replace(right, wrong))
    with pytest.raises(RecipeDataError, match=f"(?s){message}"):
        prepare(RECIPES.at(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_read_the_same(tmp_path, encoding):
    write_files(tmp_path, {})
    params, clean = tmp_path / "params.yaml", RECIPES.at(tmp_path).settings
    params.write_text(params.read_text(), encoding, newline="\r\n")
    assert RECIPES.at(tmp_path).settings == clean


def test_a_new_workspace_keeps_every_comment_on_the_settings(tmp_path):
    write_files(tmp_path, {"mine": {"path": "a b/[c].csv"}})
    RECIPES.at(tmp_path).add_corpus("more", {"path": "d.csv"})

    def comments(root):
        return [line for line in (root / "params.yaml").read_text().splitlines() if "#" in line]

    assert comments(tmp_path) == comments(CHECKOUT)
    assert RECIPES.at(tmp_path).settings.corpora["mine"].path == "a b/[c].csv"


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    with pytest.raises(RecipeDataError, match="already has params"):
        create(tmp_path, {})
    assert (tmp_path / "params.yaml").read_text() == "mine"


@pytest.mark.parametrize(("name", "message"), [("a b", "cannot name"), ("ok", "absent.csv")])
def test_init_writes_nothing_for_a_bad_corpus(tmp_path, name, message):
    with pytest.raises(RecipeDataError, match=message):
        create(tmp_path / "new", {name: [tmp_path / "absent.csv"]})
    assert not (tmp_path / "new").exists()


def test_a_tag_with_a_colon_needs_no_quotes(tmp_path):
    """libyaml refuses it, and ruamel.yaml uses libyaml whenever that is installed."""
    write_files(tmp_path, {})
    params = tmp_path / "params.yaml"
    params.write_text(params.read_text().replace("tags: [low carb,", "tags: [diet:low carb,"))
    assert "diet:low carb" in RECIPES.at(tmp_path).settings.claims["low_carb"].tags
