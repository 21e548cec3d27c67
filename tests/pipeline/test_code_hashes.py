"""A stage's hash covers all the code and data that it uses, and little else."""

import json
import sys

import pytest
from building import CHECKOUT, run

from recipedata.cli.pipelines import HOWTO, RECIPES
from recipedata.engine import code

STAGES = [(p, name) for p in (RECIPES, HOWTO) for name in p.at(CHECKOUT).stages]
# Runs a stage's script and facts, and prints the files of the checkout that it opened or imported.
WATCHED = """
import json, runpy, sys, tempfile
from importlib import import_module
from pathlib import Path
opened = set()
sys.addaudithook(lambda event, args: event == "open" and opened.add(str(args[0])))
from recipedata.engine import runner, stage
module, top, name, corpus = sys.argv[1:]
workspace = import_module(module).PIPELINE.at(Path(top))
stage.check = lambda *_: []
with tempfile.TemporaryDirectory() as draft:
    running = stage.Stage(name, corpus, workspace, Path(draft), None)
    runpy.run_path(str(workspace.pipeline.script(name)))["run"](running)
    name == workspace.last_stage or running.validate()
used = opened | {getattr(m, "__file__", None) or "" for m in list(sys.modules.values())}
print(json.dumps(sorted(used)))
"""


def hashed(pipeline, name):
    found = code.code_of(pipeline, name, is_last=name == "release")
    return {file.relative_to(CHECKOUT).as_posix() for file in found.files}, set(found.libraries)


@pytest.mark.parametrize(("pipeline", "name"), STAGES, ids=[f"{p.folder}/{n}" for p, n in STAGES])
def test_a_stage_uses_no_module_or_data_file_outside_its_hash(request, pipeline, name):
    if pipeline is RECIPES:
        top, corpus = request.getfixturevalue("demo_copy"), "demo_recipe1m"
    else:
        top, corpus = request.getfixturevalue("knowledge_copy").top, "demo"
    done = run(sys.executable, "-c", WATCHED, pipeline.module, top, name, corpus, cwd=top)
    package = f"{CHECKOUT / 'recipedata'}/"
    used = {
        f"recipedata/{path.removeprefix(package)}"
        for path in json.loads(done.stdout.splitlines()[-1])
        if path.startswith(package) and "__pycache__" not in path
    }
    assert len(used) > 20
    assert used <= hashed(pipeline, name)[0]


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("engine/workspace/upgrade.py", []),
        ("dataset/migrations.py", []),
        ("cli/building.py", []),
        ("howto/frames.py", []),
        ("dataset/report/report.html", ["release"]),
        ("engine/releasing/base.md.jinja", ["release"]),
        ("dataset/duplicates/minhash.py", ["ingest", "deduplicate", "pairs", "critiques"]),
        ("recipe/steps/language.toml", ["diets", "critiques", "baselines", "release"]),
    ],
)
def test_a_file_counts_only_in_the_stages_that_use_it(file, stages):
    names = RECIPES.at(CHECKOUT).stages
    assert [n for n in names if f"recipedata/{file}" in hashed(RECIPES, n)[0]] == stages


def test_the_lexicon_reruns_the_stages_that_read_lines():
    herbs = "recipedata/food/data/foods/herbs.csv"
    assert herbs in hashed(RECIPES, "normalize")[0] - hashed(RECIPES, "deduplicate")[0]


def test_the_libraries_that_a_stage_imports_have_their_versions_in_its_hash():
    assert {"msgspec", "numpy", "polars", "pyarrow"} <= hashed(RECIPES, "ingest")[1]
    libraries = {
        library for stage in STAGES if stage[0] is RECIPES for library in hashed(*stage)[1]
    }
    assert [library for library in libraries if code._version(library) is None] == []
