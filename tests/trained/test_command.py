"""What needs no PyTorch: the graph in a workspace, and the refusals of `recipedata train`."""

import shutil
import sys

import pytest
from building import CHECKOUT, bytes_under, run, write_files

from recipedata import RecipeDataError
from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import MODELS, workspaces_at
from recipedata.cli.training_run import enter
from recipedata.dataset.textless.strip_and_fill import strip
from recipedata.editors.trained import extra
from recipedata.engine.runner import prepare
from recipedata.engine.workspace.upgrade import upgrade_workspace


def test_init_and_upgrade_give_a_workspace_the_graph(tmp_path):
    create(tmp_path, {})
    new = bytes_under(tmp_path / "models")
    assert {file.name for file in new} == {".gitignore", "dvc.yaml", "params.yaml"}
    run("dvc", "checkout", "models/dvc.yaml", cwd=tmp_path)
    with pytest.raises(RecipeDataError, match="names no corpus"):
        prepare(MODELS.at(tmp_path))

    shutil.rmtree(tmp_path / "models")
    with pytest.raises(RecipeDataError, match="`recipedata upgrade` adds it"):
        enter(tmp_path, "demo_foodcom", "tiny", (), None)
    upgrade_workspace(workspaces_at(tmp_path), {})
    assert bytes_under(tmp_path / "models") == new


def test_what_was_trained_in_a_clone_is_not_handed_to_other_workspaces(tmp_path, monkeypatch):
    clone, other = tmp_path / "clone", tmp_path / "other"
    write_files(clone, {})
    shutil.copyfile(CHECKOUT / "params.yaml", clone / "params.yaml")
    MODELS.at(clone).add_corpus("a", {"path": "release/a", "preset": "tiny", "models": ["share"]})
    for module in ("cli.new_workspace", "engine.workspace.upgrade"):
        monkeypatch.setattr(f"recipedata.{module}.TEMPLATE", clone)
    write_files(other, {})
    assert MODELS.at(other).settings.corpora == {}
    shutil.rmtree(other / "models")
    upgrade_workspace(workspaces_at(other), {})
    assert MODELS.at(other).settings.corpora == {}


@pytest.mark.parametrize(
    ("corpus", "preset", "models", "release", "message"),
    [
        ("demo_foodcom", "smal", (), None, "Did you mean 'small'"),
        ("demo_foodcom", "tiny", ["shear"], None, "no model 'shear'"),
        ("foodcom", "tiny", (), None, "no corpus 'foodcom'"),
        ("demo_recipe1m", "tiny", (), None, "no release in.*dvc repro"),
        ("mine", "tiny", (), "demo", "is not a release"),
        ("mine", "tiny", (), "textless", "recipedata fill"),
        ("demo_foodcom", "tiny", (), None, "need the extra `models`"),
    ],
)
def test_a_refusal_changes_nothing(
    demo_copy, monkeypatch, corpus, preset, models, release, message
):
    monkeypatch.setattr(extra, "LIBRARIES", ("no_such_library",))
    shutil.rmtree(demo_copy / "release" / "demo_recipe1m")
    if release == "textless":
        strip(demo_copy / "release" / "demo_foodcom", demo_copy / release, None)
    before = bytes_under(demo_copy / "models")
    with pytest.raises(RecipeDataError, match=message):
        enter(demo_copy, corpus, preset, models, release and demo_copy / release)
    assert bytes_under(demo_copy / "models") == before


def test_a_release_from_elsewhere_is_remembered(demo_copy, tmp_path, monkeypatch):
    monkeypatch.setattr(extra, "LIBRARIES", ())
    release = shutil.move(demo_copy / "release" / "demo_foodcom", tmp_path / "downloaded")
    enter(demo_copy, "theirs", "tiny", (), release)
    enter(demo_copy, "theirs", "small", ["recipecrit"], None)
    entry = MODELS.at(demo_copy).settings.corpora["theirs"]
    assert (entry.path, entry.preset, entry.models) == (
        release.as_posix(),
        "small",
        ("recipecrit",),
    )


def test_nothing_but_a_model_imports_pytorch():
    modules = "recipedata.cli.pipelines, recipedata.editors.predicting, recipedata.cli.training_run"
    listing = f"import sys, {modules}; print(*sys.modules)"
    assert set(extra.LIBRARIES).isdisjoint(
        run(sys.executable, "-c", listing, cwd=CHECKOUT).stdout.split()
    )
