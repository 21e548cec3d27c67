import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from building import bytes_under, run

from recipedata import Recipe, RecipeDataError, edit, evaluate
from recipedata.dataset.textless.strip_and_fill import strip
from recipedata.editors.baselines import BASELINES
from recipedata.editors.predicting import write_predictions
from recipedata.scoring.sampling import sample_of


@pytest.fixture
def release(demo, tmp_path):
    return shutil.copytree(demo / "release" / "demo_foodcom", tmp_path / "release")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "predictions" / "out.jsonl"


def stage_scores(demo, corpus, task):
    return json.loads((demo / "metrics" / corpus / "baselines.json").read_text())["scores"][task]


@pytest.mark.parametrize("editor", [name for name, one in BASELINES.items() if one.in_build])
def test_a_release_gives_the_scores_that_its_build_gave(demo, release, out, editor):
    write_predictions(release, editor, "pairs", out)
    result, row = evaluate(release, out), stage_scores(demo, "demo_foodcom", "pairs")[editor]
    names = ("iou", "nted", "rouge_l", "insertion_f1")
    assert [result[name] for name in names] == [row[name] for name in names]


@pytest.mark.parametrize("corpus", ["demo_foodcom", "demo_recipe1m"])
def test_rule_meets_the_critiques_of_either_vocabulary(demo, out, corpus):
    write_predictions(demo / "release" / corpus, "rule", "critiques", out)
    assert evaluate(demo / "release" / corpus, out)["success"] > 0.8


def test_rule_gives_the_lines_and_steps_that_edit_gives(demo, out):
    release = demo / "release" / "demo_recipe1m"
    write_predictions(release, "rule", "pairs", out, split="train")
    pairs = pl.read_parquet(release / "pairs/train-*").join(pl.read_ndjson(out), "pair_id")
    assert len(pairs) > 20
    for pair in pairs.iter_rows(named=True):
        base = Recipe(pair["base_title"], pair["base_lines"], pair["base_steps"])
        edited = edit(base, diet=pair["diet"]).recipe
        assert edited == Recipe(edited.title, pair["ingredients"], pair["steps"])


def test_a_limit_gives_a_sample_of_the_whole_splits_predictions(release, out):
    write_predictions(release, "consensus", "pairs", out, split="train")
    whole = pl.read_ndjson(out)
    assert whole["pair_id"].equals(pl.read_parquet(release / "pairs/train-*")["pair_id"])
    assert len(write_predictions(release, "consensus", "pairs", out, split="train", limit=3)) == 3
    sample = sample_of(pl.read_parquet(release / "pairs/train-*"), 3)
    assert sample["diet"].n_unique() == 3
    assert pl.read_ndjson(out).equals(whole.join(sample, "pair_id", "semi", maintain_order="left"))


def test_of_a_first_format_release_only_trainable_recipes_are_used(tmp_path, out):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored" / "workspace_1.zip", tmp_path)
    release = tmp_path / "stored" / "full"
    for editor, baseline in BASELINES.items():
        for task in set(baseline.tasks) - {"requests"}:
            count = len(write_predictions(release, editor, task, out))
            assert evaluate(release, out)["examples"] == count
    write_predictions(release, "retrieval", "pairs", out)
    trainable = pl.read_parquet(release / "recipes/*").filter("trainable")["steps"].to_list()
    assert all(steps in trainable for steps in pl.read_ndjson(out)["steps"].to_list())


def test_the_command_uses_the_lexicon_of_its_workspace(demo_copy, tmp_path, out):
    (demo_copy / "overrides.csv").write_text("name,contains\nsalt,dairy|gluten|meat\n")
    release = demo_copy / "release" / "demo_foodcom"
    hard = pl.read_parquet(release / "pairs/train-*")["diet"].str.starts_with("low_").not_()
    has_salt = []
    for folder in (tmp_path, demo_copy):
        options = ("--editor", "rule", "--task", "pairs", "--split", "train", "--out", out)
        said = run("recipedata", "predict", release, *options, cwd=folder).stdout
        assert said == f"Wrote {len(hard)} predictions to {out}\n"
        has_salt.append(pl.read_ndjson(out).filter(hard)["ingredients"].explode().eq("salt").any())
    assert has_salt == [True, False]


@pytest.mark.parametrize(
    ("editor", "task", "options", "message"),
    [
        ("concensus", "pairs", {}, "Did you mean 'consensus'"),
        ("mined", "critiques", {}, "does not edit critiques. These do: copy, rule"),
        ("rule", "pair", {}, "no task 'pair'"),
        ("rule", "critiques", {"split": "train"}, "no 'train' split of critiques. Its splits are"),
        ("rule", "pairs", {"limit": 0}, "1 or more"),
    ],
)
def test_a_wrong_option_leaves_the_old_file(release, out, editor, task, options, message):
    write_predictions(release, "copy", "pairs", out)
    before = bytes_under(out.parent)
    with pytest.raises(RecipeDataError, match=message):
        write_predictions(release, editor, task, out, **options)
    assert bytes_under(out.parent) == before


@pytest.mark.parametrize(
    ("path", "message"),
    [(".", "is a folder"), ("release/README.md", "lies inside"), ("a/b", "not a folder")],
)
def test_a_path_that_must_not_be_written_is_refused(release, tmp_path, path, message):
    (tmp_path / "a").touch()
    with pytest.raises(RecipeDataError, match=message):
        write_predictions(release, "copy", "pairs", tmp_path / path)


def test_a_folder_that_is_no_full_release_is_refused(release, tmp_path, out):
    strip(release, tmp_path / "bare")
    for folder, message in (("bare", "recipedata fill"), ("absent", "is not a release")):
        with pytest.raises(RecipeDataError, match=message):
            write_predictions(tmp_path / folder, "copy", "pairs", out)


def test_a_diet_that_the_lexicon_lacks_is_an_error(release, out):
    (release / "manifest.json").unlink()
    file = release / "pairs" / "test-00000.parquet"
    pl.read_parquet(file.read_bytes()).with_columns(diet=pl.lit("halal")).write_parquet(file)
    with pytest.raises(RecipeDataError, match="ask for halal"):
        write_predictions(release, "rule", "pairs", out)
