"""dvc.yaml is written by hand, so these check it against what the stages really use."""

import ast

import grimp
import pytest
from building import CHECKOUT
from ruamel.yaml import YAML

from recipedata.settings import Settings
from recipedata.workspace import Workspace
from recipedata.workspace.fingerprints import code_hashes
from recipedata.workspace.folder import STAGES
from recipedata.workspace.runner import prepare, run_stage

GRAPH = YAML(typ="safe").load(CHECKOUT / "dvc.yaml")["stages"]


def test_the_graph_has_every_stage_in_order():
    assert list(GRAPH) == ["prepare", *STAGES]


def test_the_release_depends_on_every_setting():
    tracked = {param.split(".")[0] for param in GRAPH["release"]["do"]["params"]}
    assert tracked == set(Settings.model_fields)


@pytest.mark.parametrize("name", [name for name in STAGES if name != "release"])
def test_a_stage_depends_on_the_code_that_it_imports(name):
    imports = grimp.build_graph("recipedata", cache_dir=None)
    script = ast.parse((CHECKOUT / "pipelines" / f"{name}.py").read_text())
    named = {
        module
        for node in ast.walk(script)
        if isinstance(node, ast.ImportFrom)
        for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    }
    hashed, used = code_hashes(), set()
    waiting = named & imports.modules
    while waiting:
        # The core imports much that a stage may never call, so the walk stops at it.
        if (module := waiting.pop()) not in used and module.partition(".")[2].split(".")[
            0
        ] in hashed:
            used.add(module)
            waiting |= imports.find_modules_directly_imported_by(module)
    parts = {"core", f"{name}.py", *(module.split(".")[1] for module in used)}
    assert {f"${{code}}/{part}" for part in parts} <= set(GRAPH[name]["do"]["deps"])


@pytest.mark.parametrize("name", STAGES[:-1])
def test_a_stage_depends_on_the_tables_suites_and_settings_that_it_reads(
    demo_copy, monkeypatch, name
):
    files, sections = set(), set()
    output, suite, getattribute = Workspace.output, Workspace.suite, Settings.__getattribute__

    def note(path):
        files.add(path.relative_to(demo_copy).as_posix().replace("demo_recipe1m", "${key}"))
        return path

    def note_section(settings, attribute):
        sections.add(attribute)
        return getattribute(settings, attribute)

    prepare(workspace := Workspace(demo_copy))
    monkeypatch.setattr(Workspace, "output", lambda *args: note(output(*args)))
    monkeypatch.setattr(Workspace, "suite", lambda *args: note(suite(*args)))
    monkeypatch.setattr(Settings, "__getattribute__", note_section)
    run_stage(workspace, name, "demo_recipe1m")

    declared = GRAPH[name]["do"]
    assert files <= {*declared["deps"], f"build/${{key}}/{name}"}
    tracked = {param.split(".")[0] for param in declared["params"]} | {"corpora"}
    assert sections & set(Settings.model_fields) <= tracked
