"""`recipedata train` on the demo, and what a user does with the folders that it writes."""

import json
import shutil

import modelling  # noqa: F401  It skips the file without PyTorch.
import polars as pl
import pytest
from building import bytes_under, run
from typer.testing import CliRunner

from recipedata import RecipeDataError, evaluate, load_editor
from recipedata.cli import app
from recipedata.cli.new_workspace import set_up_version_control
from recipedata.cli.pipelines import MODELS
from recipedata.cli.training_run import enter
from recipedata.editors.trained import encoding
from recipedata.engine.fingerprints import fingerprints
from recipedata.engine.runner import prepare, run_stage
from recipedata.engine.workspace.params import editing
from recipedata.release.manifest import read_manifest, seal

CORPUS = "demo_foodcom"
PANCAKES = """Pancakes

Ingredients
2 cups flour
1 cup milk
2 tbsp butter
2 eggs

Steps
Whisk the flour, milk and eggs.
Fry in the butter.
"""


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def shorten(top, steps):
    with editing(top / "models" / "params.yaml", MODELS.settings) as params:
        for name in ("share", "recipecrit"):
            params[name]["editing"].update(max_tokens=48)
            for part in params["presets"]["tiny"][name].values():
                if isinstance(part, dict) and "steps" in part:
                    part["steps"] = steps
            params["presets"]["tiny"][name]["reviser"]["schedule"]["steps"] = steps
        params["validation"]["checks"] = 3


def stages(top, corpus, *names):
    prepare(workspace := MODELS.at(top))
    for name in names or workspace.stages:
        run_stage(workspace, name, corpus)
    return workspace


@pytest.fixture(scope="module")
def top(demo, tmp_path_factory):
    top = shutil.copytree(demo, tmp_path_factory.mktemp("models") / "workspace")
    set_up_version_control(top)
    shorten(top, 60)
    run("recipedata", "train", CORPUS, "--preset", "tiny", cwd=top)
    return top


@pytest.fixture
def copy(top, tmp_path):
    return shutil.copytree(top, tmp_path / "copy")


@pytest.fixture
def folder(copy):
    return copy / "models" / "trained" / CORPUS / "share"


def test_train_writes_folders_curves_and_a_report_and_builds_no_data(top, demo):
    for name in ("share", "recipecrit"):
        folder = top / "models" / "trained" / CORPUS / name
        assert {file.suffix for file in folder.iterdir()} == {".json", ".md", ".safetensors"}
        card, config = (folder / "README.md").read_text(), (folder / "config.json").read_text()
        assert json.loads(config)["release"]["manifest_sha256"] in card
        assert "| IoU |" in card
        assert "| true | Our addition to the paper |" in card
    curves = run("dvc", "plots", "show", "--json", f"models/plots/{CORPUS}", cwd=top).stdout
    assert len(json.loads(curves)["data"]) == 7
    assert "stopping=l1" in (top / "models" / "reports" / f"{CORPUS}.html").read_text()
    assert bytes_under(top / "release") == bytes_under(demo / "release")
    assert not (top / "dvc.lock").exists()


def test_a_second_run_does_nothing(top):
    again = run("recipedata", "train", CORPUS, "--preset", "tiny", cwd=top).stdout
    assert again.count("Running stage") == 1


def test_with_its_guards_share_has_no_violation(top):
    scores = json.loads((top / "models" / "metrics" / CORPUS / "score.json").read_text())["pairs"]
    assert scores["share filter=false block=false"]["all"]["list_violations"] > 0
    for editor in ("share", "share steps=generated", "share steps=reworded"):
        assert scores[editor]["all"]["list_violations"] == 0
        assert scores[editor]["all"]["step_violations"] == 0


@pytest.mark.parametrize(
    ("name", "task", "options", "editor"),
    [
        ("share", "pairs", (), "share"),
        ("share", "pairs", ("--set", "steps=reworded"), "share steps=reworded"),
        ("recipecrit", "critiques", (), "recipecrit"),
    ],
)
def test_a_moved_folder_gives_the_scores_on_its_card(top, tmp_path, name, task, options, editor):
    folder = shutil.copytree(top / "models" / "trained" / CORPUS / name, tmp_path / "moved")
    release, out = top / "release" / CORPUS, tmp_path / "out.jsonl"
    command("predict", release, "--editor", folder, "--task", task, "--out", out, *options)
    result, card = evaluate(release, out), json.loads((folder / "scores.json").read_text())
    assert {metric: result[metric] for metric in card[editor]["all"]} == card[editor]["all"]


def test_edit_takes_a_folder_and_gives_caveats(top, tmp_path):
    (file := tmp_path / "pancakes.txt").write_text(PANCAKES)
    trained = top / "models" / "trained" / CORPUS
    text = command("edit", file, "--editor", trained / "share", "--diet", "dairy_free")
    assert "- 1 cup milk" in text
    assert "- 2 tbsp butter" in text
    assert "A model made this edit." in text

    # A step too short to move anything cannot meet the critique, and the user must be told.
    options = ("--editor", trained / "recipecrit", "--set", "step_size=1e-9", "--json")
    edit = json.loads(command("edit", file, "--add", "garlic", *options))
    assert "2 cups flour" in edit["recipe"]["ingredients"]
    assert "The list has no garlic." in edit["caveats"]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", None, "not a trained model"),
        ("config.json", b'{"format": 2}', "not the config of a model"),
        ("model.safetensors", b"\x80\x04K\x01.", "cannot be loaded"),
        ("model.safetensors", None, "cannot be loaded"),
        ("tokenizer.json", b"{}", "cannot be loaded"),
        ("vocabulary.json", b'{"diets":[],"foods":[],"terms":[],"members":{}}', "has changed"),
    ],
)
def test_a_damaged_folder_is_refused(folder, file, content, message):
    (folder / file).write_bytes(content) if content else (folder / file).unlink()
    with pytest.raises(RecipeDataError, match=message):
        load_editor(folder)


@pytest.mark.parametrize("file", ["model.safetensors", "vocabulary.json"])
def test_damage_that_would_load_is_found_by_its_hash(folder, file):
    content = (folder / file).read_bytes()
    if file == "vocabulary.json":
        names = json.loads(content)
        content = json.dumps(
            names | dict.fromkeys(("foods", "terms"), names["foods"][::-1])
        ).encode()
    else:
        content = content[:-8] + bytes(8)
    (folder / file).write_bytes(content)
    with pytest.raises(RecipeDataError, match=f"{file} has changed"):
        load_editor(folder)


def test_an_edited_card_does_not_stop_loading_and_is_not_overwritten(copy, folder):
    (folder / "README.md").write_text("Mine.")
    vocabulary = folder / "vocabulary.json"
    vocabulary.write_bytes(vocabulary.read_bytes().replace(b"\n", b"\r\n"))
    load_editor(folder)
    with pytest.raises(RecipeDataError, match=r"README\.md is not as recipedata wrote it"):
        stages(copy, CORPUS, "report")
    assert (folder / "README.md").read_text() == "Mine."


def test_a_wrong_setting_is_refused(folder):
    with pytest.raises(RecipeDataError, match="Did you mean 'filter'"):
        load_editor(folder, fliter=False)
    with pytest.raises(RecipeDataError, match="steps: Input should be 'revised', 'generated' or"):
        load_editor(folder, steps="base")


@pytest.mark.parametrize(
    ("old", "new", "rerun"),
    [
        ("keep_bias: 1.0", "keep_bias: 2.0", ["predict", "report"]),
        ("copy_bias: true", "copy_bias: false", ["train", "predict", "report"]),
        ("tokens: 512", "tokens: 300", ["encode", "train", "predict", "report"]),
        ("tokens: 16384", "tokens: 300", ["report"]),
    ],
)
def test_a_setting_reruns_the_stages_that_read_it(copy, old, new, rerun):
    before, params = fingerprints(MODELS.at(copy), CORPUS), MODELS.at(copy).params
    params.write_text(params.read_text().replace(old, new))
    after = fingerprints(MODELS.at(copy), CORPUS)
    assert [stage for stage in before if before[stage] != after[stage]] == rerun


def test_training_repeats_and_a_users_file_in_the_folder_is_kept(top, copy, folder):
    shutil.rmtree(copy / "models" / "build")
    (folder / "notes.txt").write_text("Mine.")
    enter(copy, CORPUS, "tiny", ["share"], None)
    stages(copy, CORPUS)
    assert (folder / "notes.txt").read_text() == "Mine."
    (folder / "notes.txt").unlink()
    assert bytes_under(copy / "models" / "trained") == bytes_under(top / "models" / "trained")


@pytest.mark.parametrize("split", ["validation", "test"])
def test_the_gate_stops_a_release_whose_train_split_has_an_evaluation_family(copy, split):
    release = copy / "release" / CORPUS
    family = pl.read_parquet(release / "recipes" / f"{split}-00000.parquet")["family"][0]
    file = release / "recipes" / "train-00000.parquet"
    recipes = pl.read_parquet(file)
    recipes[0, "family"] = family
    recipes.write_parquet(file)
    seal(release, read_manifest(release))
    with pytest.raises(RecipeDataError, match=f"is trained on.*{recipes['id'][0]}"):
        stages(copy, CORPUS, "encode")


def test_the_gate_stops_an_encoder_that_lets_test_pairs_in(copy, monkeypatch):
    encode = encoding.encode_pairs
    monkeypatch.setattr(encoding, "SPLITS", ("train", "test"))
    monkeypatch.setattr(
        encoding, "encode_pairs", lambda *given: encode(*given).with_columns(split=pl.lit("train"))
    )
    with pytest.raises(RecipeDataError, match="No pair that is trained on"):
        stages(copy, CORPUS, "encode")


def test_recipecrit_takes_the_coarse_vocabulary_of_its_critiques(copy):
    enter(copy, "demo_recipe1m", "tiny", ["recipecrit"], None)
    folder = stages(copy, "demo_recipe1m").root / "trained" / "demo_recipe1m"
    assert [model.name for model in folder.iterdir()] == ["recipecrit"]
    vocabulary = json.loads((folder / "recipecrit" / "vocabulary.json").read_text())
    assert vocabulary["members"]
    assert vocabulary["terms"] != vocabulary["foods"]
    scores = json.loads((folder / "recipecrit" / "scores.json").read_text())["recipecrit"]["all"]
    # The demo has a few dozen short recipes to learn from.
    assert scores["iou"] > 0.4
    assert scores["list_success"] > 0.8
