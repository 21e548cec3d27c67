"""Every baseline through the stages under `tiny`, and what a user does with its folder."""

import json
import shutil

import polars as pl
import pytest
from tuning import data, new, save_bases
from typer.testing import CliRunner

from recipedata import RecipeDataError, evaluate, load_editor
from recipedata.cli import app
from recipedata.cli.pipelines import MODELS, workspaces_at
from recipedata.cli.training_run import enter
from recipedata.editors.predicting import predictions_of
from recipedata.editors.trained import encoding
from recipedata.editors.trained.settings import FINE_TUNED
from recipedata.editors.trained.settings import MODELS as KINDS
from recipedata.engine.fingerprints import fingerprints
from recipedata.engine.runner import prepare, run_stage
from recipedata.engine.workspace.params import editing
from recipedata.engine.workspace.upgrade import upgrade_workspace

CORPUS = "demo_foodcom"


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    return save_bases(tmp_path_factory.mktemp("bases"))


def stages(top, *names):
    prepare(workspace := MODELS.at(top))
    for name in names or workspace.stages:
        run_stage(workspace, name, CORPUS)


@pytest.fixture(scope="module")
def top(demo, bases, tmp_path_factory):
    """A workspace from before these models, upgraded, with all of them trained under `tiny`."""
    top = shutil.copytree(demo, tmp_path_factory.mktemp("tuned") / "workspace")
    params = top / "models" / "params.yaml"
    before, _, rest = params.read_text().partition("# The papers' baselines")
    params.write_text(before + rest.partition("\n\n")[2])
    assert "models/params.yaml: set fine_tuning" in upgrade_workspace(workspaces_at(top), {})
    shutil.copytree(bases, top / "bases")
    with editing(params, MODELS.settings) as settings:
        settings["fine_tuning"]["bases"].update(decoder="bases/gpt2", encoder_decoder="bases/bart")
        settings["fine_tuning"]["editing"]["max_tokens"] = 8
    enter(top, CORPUS, "tiny", FINE_TUNED, None)
    stages(top)
    return top


@pytest.fixture
def copy(top, tmp_path):
    return shutil.copytree(top, tmp_path / "copy")


@pytest.mark.parametrize("name", FINE_TUNED)
def test_a_moved_folder_has_no_pickle_and_predicts_as_the_pipeline_did(top, tmp_path, name):
    folder = shutil.copytree(top / "models" / "trained" / CORPUS / name, tmp_path / "moved")
    assert {file.suffix for file in folder.rglob("*.*")} == {".json", ".md", ".safetensors"}
    assert "a sample of at most 8 rows" in (folder / "README.md").read_text()
    curve = pl.read_json(next((top / "models" / "plots" / CORPUS).glob(f"{name}_*")))
    assert curve["train_loss"][-1] < curve["train_loss"][0]

    answers = predictions_of(top / "release" / CORPUS, str(folder), KINDS[name].task, limit=8)
    made = pl.read_parquet(top / "models" / "build" / CORPUS / "predict" / "model_predictions")
    assert answers.rows() == made.filter(editor=name).drop("task", "editor").rows()


def test_edit_takes_a_folder_and_its_settings(top, tmp_path):
    (file := tmp_path / "toast.txt").write_text(
        "Toast\n\nIngredients\n2 slices bread\n\nSteps\nToast it."
    )
    folder = top / "models" / "trained" / CORPUS / "bart_denoising"
    options = ["--editor", str(folder), "--add", "1 leek", "--set", "max_tokens=2", "--json"]
    edit = json.loads(
        CliRunner().invoke(app, ["edit", str(file), *options], catch_exceptions=False).stdout
    )
    assert "1 leek" in edit["recipe"]["ingredients"]
    assert edit["caveats"][-1].startswith("A model made this edit.")


def test_the_report_ranks_all_editors_on_the_same_rows_and_shows_their_edits(top):
    page, release = (
        (top / "models" / "reports" / f"{CORPUS}.html").read_text(),
        top / "release" / CORPUS,
    )
    board = page[page.index("on a sample of 8 test pairs") : page.index('id="critiques-add"')]
    board = board.replace("<wbr>", "")
    rule = evaluate(release, predictions_of(release, "rule", "pairs", limit=8), limit=8)
    low, high = rule["intervals"]["edit_score"]
    assert f"<b>{100 * rule['edit_score']:.1f}</b>" in board
    assert f"({100 * low:.1f} to {100 * high:.1f})" in board
    scores = json.loads((top / "models" / "metrics" / CORPUS / "score.json").read_text())["pairs"]
    listed = [
        round(100 * scores[name]["all"]["edit_score"], 1)
        for name in sorted(scores, key=lambda name: board.index(f">{name}<"))
    ]
    assert listed == sorted(listed, reverse=True)
    assert len(listed) == 7
    edits = page[page.index('id="edits"') : page.index('id="scores"')].replace("<wbr>", "")
    assert all(f"<b>{name}</b>" in edits for name in FINE_TUNED)


def test_pplm_has_the_denoising_decoders_weights_from_one_run(top):
    trained, weights = top / "models" / "trained" / CORPUS, "network/model.safetensors"
    assert (trained / "pplm" / weights).read_bytes() == (
        trained / "gpt_denoising" / weights
    ).read_bytes()
    assert len(list((top / "models" / "build" / "_checkpoints" / CORPUS).iterdir())) == 5


@pytest.mark.parametrize("name", ["gpt_prototype", "gpt_denoising"])
def test_no_held_out_recipe_is_trained_on(top, bases, name):
    build, recipes = (
        top / "models" / "build" / CORPUS / "encode",
        top / "release" / CORPUS / "recipes",
    )
    tables = (pl.read_parquet(build / f"training_{table}") for table in data()._fields)
    (phase,) = new(bases, name).phases(data()._make(tables))
    used = phase.train.select(pl.concat_list("^(base_|target_)?id$").explode()).to_series()
    assert set(used) <= set(pl.read_parquet(recipes / "train-*")["id"])
    assert len(used) > 0


def test_the_gate_stops_an_encoder_that_lets_test_text_in(copy, monkeypatch):
    test = pl.read_parquet(copy / "release" / CORPUS / "recipes" / "test-*")
    monkeypatch.setattr(encoding, "texts_of", lambda *_: [test.with_columns(split=pl.lit("train"))])
    with pytest.raises(RecipeDataError, match="No text of a validation or test"):
        stages(copy, "encode")


def test_a_change_in_a_base_folder_trains_again(copy):
    before = fingerprints(MODELS.at(copy), CORPUS)
    (copy / "bases" / "gpt2" / "model.safetensors").write_bytes(b"damaged")
    after = fingerprints(MODELS.at(copy), CORPUS)
    assert [stage for stage in before if before[stage] != after[stage]] == ["train", "report"]
    with pytest.raises(RecipeDataError, match="gpt2 is neither a folder nor"):
        stages(copy, "train")


@pytest.mark.parametrize(
    "lost", ["network", "network/model.*", "network/tokenizer*", "vocabulary.json"]
)
def test_a_folder_that_lacks_a_part_is_refused(top, tmp_path, lost):
    folder = shutil.copytree(top / "models" / "trained" / CORPUS / "pplm", tmp_path / "pplm")
    for part in list(folder.glob(lost)):
        part.rename(tmp_path / part.name)
    with pytest.raises(RecipeDataError, match="cannot be loaded"):
        load_editor(folder)


def test_a_preset_of_the_users_own_needs_a_schedule_only_to_fine_tune(copy):
    with editing(copy / "models" / "params.yaml", MODELS.settings) as settings:
        settings["presets"]["mine"] = settings["presets"]["tiny"]
    enter(copy, CORPUS, "mine", (), None)
    assert MODELS.at(copy).settings.corpora[CORPUS].models == ("share", "recipecrit")
    with pytest.raises(RecipeDataError, match="schedules has no entry for 'mine'"):
        enter(copy, CORPUS, "mine", ["pplm"], None)


@pytest.mark.parametrize("name", ["gpt_multitask", "bart_denoising"])
def test_zeroed_weights_are_refused_with_hashes_and_without(top, tmp_path, name):
    folder = shutil.copytree(top / "models" / "trained" / CORPUS / name, tmp_path / "moved")
    weights, config = folder / "network" / "model.safetensors", folder / "config.json"
    whole = weights.read_bytes()
    as_format_1 = json.dumps(json.loads(config.read_bytes()) | {"format": 1, "files": {}})
    for text, message in ((config.read_text(), "has changed"), (as_format_1, "ends in zeros")):
        config.write_text(text)
        weights.write_bytes(whole)
        load_editor(folder)
        weights.write_bytes(whole[:-100] + bytes(100))
        with pytest.raises(RecipeDataError, match=message):
            load_editor(folder)
