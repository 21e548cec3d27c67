"""Training on the stored releases, and the untrained models' folders that 9a98c72 wrote."""

import json
from pathlib import Path

import polars as pl
import pytest
from modelling import torch  # noqa: F401 (skips without PyTorch)

from recipedata import RecipeDataError, evaluate, load_editor
from recipedata.cli.pipelines import MODELS
from recipedata.cli.training_run import enter
from recipedata.engine.runner import prepare, run_stage


@pytest.mark.parametrize("number", [1, 2])
def test_no_held_out_recipe_is_encoded_for_training(unpack, command, number):
    top = unpack(number)
    full = Path("full").resolve()
    command("upgrade", cwd=top)
    enter(top, "mine", "tiny", (), full)
    prepare(workspace := MODELS.at(top))
    run_stage(workspace, "encode", "mine")

    recipes, pairs = (
        workspace.scan("mine", table).filter(split="train").collect()
        for table in ("training_recipes", "training_pairs")
    )
    stored = pl.read_parquet(full / "pairs/*").filter(pl.col("split") != "train")
    critiqued = pl.read_parquet(full / "critiques/*")["recipe_id"]
    held_out = {*stored["base_id"], *stored["target_id"], *critiqued}
    assert min(len(recipes), len(pairs)) > 20
    assert held_out.isdisjoint([*recipes["id"], *pairs["base_id"], *pairs["target_id"]])


@pytest.mark.parametrize(("name", "task"), [("share", "pairs"), ("recipecrit", "critiques")])
def test_a_folder_of_format_1_predicts(unpack, command, name, task):
    unpack(2)
    command("predict", "full", "--editor", f"models/{name}", "--task", task, "--out", "out")
    result = evaluate("full", "out")
    assert result["examples"] == len(pl.read_parquet(f"full/{task}/test-*"))


@pytest.mark.parametrize("name", ["share", "recipecrit"])
def test_weights_that_end_in_zeros_are_refused_without_a_hash(unpack, name):
    unpack(2)
    file = Path("models", name, "model.safetensors")
    file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    with pytest.raises(RecipeDataError, match="ends in zeros"):
        load_editor(file.parent)


@pytest.mark.parametrize("part", ["foods", "terms", "diets"])
def test_a_reordered_vocabulary_is_refused_without_a_hash(unpack, part):
    unpack(2)
    file = Path("models", "recipecrit" if part == "terms" else "share", "vocabulary.json")
    names = json.loads(file.read_bytes())
    if part == "foods":
        # As for a release without a coarse vocabulary. With one, nothing shows the foods' order.
        file.write_text(json.dumps(names := names | {"terms": names["foods"], "members": {}}))
        load_editor(file.parent)
    file.write_text(json.dumps(names | {part: sorted(names[part], reverse=True)}))
    with pytest.raises(RecipeDataError, match="not in the order"):
        load_editor(file.parent)
