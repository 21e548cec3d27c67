"""A workspace of this version is upgraded to a made-up later one."""

import json
import shutil

import pytest
from building import CHECKOUT, bytes_under, run, write_files

from recipedata.cli import new_workspace as create
from recipedata.cli.pipelines import RECIPES, workspaces_at
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.migrations import MIGRATIONS
from recipedata.engine.workspace import upgrade
from recipedata.engine.workspace.params import dumped, parse
from recipedata.engine.workspace.upgrade import upgrade_workspace
from recipedata.errors import RecipeDataError

OWN_STAGE = """
  train:
    cmd: python train.py
    deps: [release/demo_foodcom]
plots:
  - loss.json
"""


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path / "workspace", {})
    return tmp_path / "workspace"


@pytest.fixture
def later(tmp_path, monkeypatch):
    """The files that the later version ships."""
    template = tmp_path / "later"
    for name in create._copied():
        (template / name).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copyfile
        copy(CHECKOUT / name, template / name)
    monkeypatch.setattr(upgrade, "TEMPLATE", template)
    return template


def upgraded(root):
    return upgrade_workspace(workspaces_at(root), MIGRATIONS)


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_current_workspace_is_left_alone(root):
    replace(root / "expectations" / "groups.json", "There is a recipe.", "Mine.")
    with (root / "dvc.yaml").open("a") as graph:
        graph.write(OWN_STAGE)
    before = bytes_under(root)
    assert "up to date" in run("recipedata", "upgrade", cwd=root).stdout
    assert bytes_under(root) == before


def test_suites_are_added_and_updated_but_edited_ones_stay(root, later):
    suites = root / "expectations"
    for name in ("groups", "records"):
        replace(later / "expectations" / f"{name}.json", '"min_value": 1}', '"min_value": 2}')
    replace(suites / "records.json", '"min_value": 1}', '"min_value": 100}')
    (suites / "groups.json").write_bytes(
        (suites / "groups.json").read_bytes().replace(b"\n", b"\r\n")
    )
    (suites / "ledger.json").unlink()
    edited = (suites / "records.json").read_bytes()

    assert len(upgraded(root)) == 3
    for name, shipped in (("groups.json",) * 2, ("records.json.new", "records.json")):
        assert (suites / name).read_bytes() == (later / "expectations" / shipped).read_bytes()
    assert (suites / "records.json").read_bytes() == edited
    assert json.loads((suites / "ledger.json").read_bytes())["expectations"]
    assert upgraded(root) == []


def test_the_graph_is_replaced_and_own_stages_are_kept(root):
    graph = parse(root / "dvc.yaml")
    del graph["stages"]["critiques"]
    graph["stages"]["retired"] = {"cmd": "recipedata stage retired"}
    (root / "dvc.yaml").write_text(old := dumped(graph) + OWN_STAGE)

    upgraded(root)
    graph, shipped = parse(root / "dvc.yaml"), parse(CHECKOUT / "dvc.yaml")
    assert graph["stages"].pop("train")["cmd"] == "python train.py"
    assert graph.pop("plots") == ["loss.json"]
    assert graph == shipped
    assert (root / "dvc.yaml.old").read_text() == old


def test_a_workspace_from_before_howtokb_gets_its_pipeline(root):
    shipped = bytes_under(root / "howto")
    shutil.rmtree(root / "howto")
    assert len(upgraded(root)) == len(shipped)
    assert bytes_under(root / "howto") == shipped


def test_howtokbs_settings_are_upgraded_from_its_own_folder(root):
    replace(root / "howto" / "params.yaml", "  min_count: 3\n", "")
    assert run("recipedata", "upgrade", cwd=root / "howto").stdout.startswith(
        "howto/params.yaml: set vectors.min_count\nRun"
    )


def test_missing_settings_get_their_defaults_and_comments(root):
    params = root / "params.yaml"
    expected = RECIPES.at(root).settings.model_dump()
    expected["pairs"]["min_overlap"] = 0.3
    replace(params, "min_overlap: 0.125", "min_overlap: 0.3  # As in our paper.")
    replace(params, "  max_total: 250000\n", "")
    comment = "# Over this many pairs in all, the commonest dishes are cut down to an equal size."
    replace(params, f"  {comment}\n", "")
    old = parse(params)
    del old["splits"]
    old["duplicates"] = {"min_similarity": 0.65}
    params.write_text(dumped(old))
    (root / "overrides.csv").write_text("name,is_a\nzorblat,fish\n")
    with pytest.raises(RecipeDataError, match="recipedata upgrade"):
        _ = RECIPES.at(root).settings

    (change,) = upgraded(root)
    assert change == "params.yaml: set duplicates.min_ingredient_overlap, pairs.max_total, splits"
    assert RECIPES.at(root).settings.model_dump() == expected
    text = params.read_text()
    assert f"{comment}\n  max_total: 250000\n" in text
    assert "foods count as one.\n  min_overlap: 0.3  # As in our paper." in text
    assert "zorblat" in (root / "overrides.csv").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("format: 2", "format: 99", "newer recipedata"), ("seed: 0", "sead: 0", "'sead'")],
)
def test_a_workspace_that_cannot_be_upgraded_is_not_touched(root, old, new, message):
    replace(root / "params.yaml", old, new)
    (root / "expectations" / "ledger.json").unlink()
    before = bytes_under(root)
    with pytest.raises(RecipeDataError, match=message):
        upgraded(root)
    assert bytes_under(root) == before


def test_format_1_overrides_mean_what_they_meant(root):
    replace(root / "params.yaml", "format: 2", "format: 1")
    (root / "overrides.csv").write_text(
        "name;is_a;contains;high;reason\n"
        "Soy Sauce;;soybean;;Ours is tamari, really\n"
        "tuna;vegetable;;;The cactus fruit\n"
        "zorblat;fish;;;\n"
        "honey mustard;;;fat;\n"
    )
    with pytest.raises(RecipeDataError, match="recipedata upgrade"):
        _ = lexicon_of(RECIPES.at(root))

    assert any("soy sauce" in change for change in upgraded(root))
    lexicon = lexicon_of(RECIPES.at(root))
    assert lexicon.verdict("soy sauce", "gluten_free")[0] == "ok"
    assert lexicon.verdict("tuna", "vegetarian")[0] == "ok"
    assert lexicon.verdict("zorblat", "vegetarian")[0] == "violates"
    assert lexicon.high("honey mustard") == {"fat"}
    assert "Ours is tamari, really" in (root / "overrides.csv").read_text()
    assert upgraded(root) == []


def test_an_edited_suite_of_format_1_allows_the_new_reason(root):
    replace(root / "params.yaml", "format: 2", "format: 1")
    suite = root / "expectations" / "conflicts.json"
    replace(suite, ', "not_english", "high_figure"', "")
    replace(suite, "An unconfirmed diet is listed once for a recipe.", "Mine.")
    upgraded(root)
    assert "not_english" in suite.read_text()
    assert "Mine." in suite.read_text()


def test_an_earlier_copy_of_the_graph_and_a_stage_that_calls_ours_are_kept(root):
    graph = parse(root / "dvc.yaml")
    del graph["stages"]["critiques"]
    graph["stages"]["again"] = {"cmd": "recipedata stage pairs demo_foodcom && echo done"}
    (root / "dvc.yaml").write_text(dumped(graph))
    (root / "dvc.yaml.old").write_text("earlier")
    upgraded(root)
    assert "again" in parse(root / "dvc.yaml")["stages"]
    assert (root / "dvc.yaml.old").read_text() == "earlier"
    assert (root / "dvc.yaml.old1").read_text() == dumped(graph)
