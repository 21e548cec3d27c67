"""Every command that takes a release checks all of it first, also the configs it does not read."""

import json

import polars as pl
import pytest
from building import configure, write_files

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.inputs import input_files
from recipedata.dataset.textless.strip_and_fill import strip
from recipedata.errors import RecipeDataError

FILE = "banned/train-00000.parquet"
COMMANDS = [
    "verify {release}",
    "diff {release} {original}",
    "diff {original} {release}",
    "strip {release} --to out",
    "export {release} --task pairs --to out",
    "export {release} --task critiques --to out",
    "contamination {release} {original}",
    "contamination {original} {release}",
    "evaluate {release} answers.jsonl",
    "evaluate {release} answers.jsonl answers.jsonl",
    "predict {release} --editor copy --task pairs --out out",
    "train mine --preset tiny --release {release}",
]


@pytest.fixture(params=["missing", "changed", "extra"])
def damage(request):
    """Damages a release, and returns the line that a command must print."""

    def damaged(release):
        rows, name = pl.read_parquet((release / FILE).read_bytes()), FILE
        if request.param == "missing":
            (release / name).unlink()
        else:
            name = name if request.param == "changed" else "banned/train-00001.parquet"
            rows.head(1).write_parquet(release / name)
        return f"{request.param}: {name!r}"

    return damaged


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_refuses_a_damaged_release(command, original, release, tmp_path, damage, line):
    write_files(top := tmp_path / "workspace", {})
    answer = {"pair_id": "p", "ingredients": ["salt"], "steps": ["Stir."]}
    (top / "answers.jsonl").write_text(json.dumps(answer))
    fault = damage(release)
    arguments = [word.format(release=release, original=original) for word in line.split()]
    assert fault in command(*arguments, cwd=top, fails=True)
    assert not (top / "out").exists()


def test_fill_refuses_a_damaged_release(command, demo, original, tmp_path, damage):
    strip(original, bare := tmp_path / "bare")
    fault, source = damage(bare), demo / "demo" / "recipe1m"
    assert fault in command("fill", bare, source, "--to", tmp_path / "out", fails=True)


@pytest.mark.parametrize("setting", ["pinned", "outside_tests"])
def test_a_build_refuses_a_damaged_release(release, tmp_path, damage, setting):
    write_files(top := tmp_path / "workspace", {})
    configure(top, splits={setting: {"demo_recipe1m": str(release)}})
    with pytest.raises(RecipeDataError, match=damage(release)):
        input_files(RECIPES.at(top), "demo_recipe1m")
