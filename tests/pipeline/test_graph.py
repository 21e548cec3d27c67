"""dvc.yaml is written by hand, so these check it against what the stages really use."""

import pytest
from building import CHECKOUT

from recipedata.cli.pipelines import HOWTO, RECIPES
from recipedata.engine import fingerprints
from recipedata.engine.pipeline import Workspace
from recipedata.engine.runner import run_stage
from recipedata.engine.workspace.params import parse

STAGES = [(p, name) for p in (RECIPES, HOWTO) for name in list(p.at(CHECKOUT).stages)[:-1]]


def graph(pipeline):
    return parse(CHECKOUT / pipeline.folder / "dvc.yaml")["stages"]


@pytest.mark.parametrize("pipeline", [RECIPES, HOWTO])
def test_the_release_depends_on_every_setting_and_every_stage(pipeline):
    release = graph(pipeline)["release"]["do"]
    # The language resources count as inputs, wherever they lie.
    sections = pipeline.settings.model_fields.keys() - {"language"}
    assert {param.split(".")[0] for param in release["params"]} == sections
    assert [dep.rpartition("/")[2] for dep in release["deps"][1:]] == list(graph(pipeline))[1:-1]


@pytest.mark.parametrize(("pipeline", "name"), STAGES, ids=[f"{p.folder}/{n}" for p, n in STAGES])
def test_a_stage_declares_the_tables_settings_and_overrides_that_it_reads(
    request, monkeypatch, pipeline, name
):
    if pipeline is RECIPES:
        workspace, corpus = RECIPES.at(request.getfixturevalue("demo_copy")), "demo_recipe1m"
    else:
        workspace, corpus = request.getfixturevalue("knowledge_copy"), "demo"
    outputs, suites, read = set(), set(), set()
    output, suite, model = Workspace.output, Workspace.suite, type(workspace.settings)
    overrides, attribute = workspace.overrides, model.__getattribute__
    monkeypatch.setattr(fingerprints, "begin", lambda *_: {})
    monkeypatch.setattr(Workspace, "output", lambda *a: outputs.add(a[2]) or output(*a))
    monkeypatch.setattr(Workspace, "suite", lambda *a: suites.add(a[1]) or suite(*a))
    monkeypatch.setattr(
        Workspace, "overrides", property(lambda _: read.add("overrides") or overrides)
    )
    monkeypatch.setattr(model, "__getattribute__", lambda *a: read.add(a[1]) or attribute(*a))
    run_stage(workspace, name, corpus)

    declared, hashed = graph(pipeline)[name]["do"], workspace.stages[name]
    assert declared["deps"][0] == f"${{hashes}}/${{key}}/{name}"
    assert outputs <= {dep.rpartition("/")[2] for dep in declared["deps"]}
    assert suites <= fingerprints._suites(workspace, name).keys()
    tracked = {"corpora", *hashed.inputs, *(param.split(".")[0] for param in hashed.params)}
    assert read & {"overrides", *model.model_fields} <= tracked
