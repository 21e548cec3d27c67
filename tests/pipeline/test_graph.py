"""dvc.yaml is written by hand, so these check it against what the stages really use."""

import ast

import grimp
import pytest
from building import CHECKOUT
from ruamel.yaml import YAML

from recipedata.howto.settings import HowToSettings
from recipedata.settings.recipes import Settings
from recipedata.workspace import Workspace, fingerprints, howto
from recipedata.workspace.fingerprints import code_hashes
from recipedata.workspace.folder import STAGES
from recipedata.workspace.runner import prepare, run_stage

RECIPES, HOWTO = Workspace(CHECKOUT), howto.HowToWorkspace(CHECKOUT / "howto")
GRAPHS = {w: YAML(typ="safe").load(w.root / "dvc.yaml")["stages"] for w in (RECIPES, HOWTO)}
GRAPH = GRAPHS[RECIPES]


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph("recipedata", cache_dir=None)


@pytest.mark.parametrize("workspace", GRAPHS)
def test_the_graph_has_every_stage_in_order(workspace):
    assert list(GRAPHS[workspace]) == ["prepare", *workspace.stages("any")]


@pytest.mark.parametrize(
    ("workspace", "sections"),
    # The language resources count as inputs, wherever they lie.
    [
        (RECIPES, set(Settings.model_fields)),
        (HOWTO, HowToSettings.model_fields.keys() - {"language"}),
    ],
)
def test_the_release_depends_on_every_setting(workspace, sections):
    assert {p.split(".")[0] for p in GRAPHS[workspace]["release"]["do"]["params"]} == sections


def part_of(module):
    path = module.split(".")[1:]
    return ".".join(path[: 2 if path[:1] == ["howto"] else 1])


@pytest.mark.parametrize(
    ("workspace", "name"), [(w, name) for w in GRAPHS for name in w.stages("any")[:-1]]
)
def test_a_stage_depends_on_the_code_that_it_imports(imports, workspace, name):
    script = ast.parse(workspace.script(name).read_text())
    named = {
        module
        for node in ast.walk(script)
        if isinstance(node, ast.ImportFrom)
        for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    }
    hashed, used = {*code_hashes(RECIPES), *code_hashes(workspace)}, set()
    waiting = named & imports.modules
    while waiting:
        # The core imports much that a stage may never call, so the walk stops at it.
        if (module := waiting.pop()) not in used and part_of(module) in hashed:
            used.add(module)
            waiting |= imports.find_modules_directly_imported_by(module)
    parts = {"core", f"{name}.py", *map(part_of, used)}
    assert {f"${{code}}/{part}" for part in parts} <= set(GRAPHS[workspace][name]["do"]["deps"])


def test_howtos_code_reruns_no_recipe_stage(monkeypatch):
    before = {workspace: code_hashes(workspace) for workspace in GRAPHS}
    sha256 = fingerprints.sha256

    def edited(file):
        return "edited" if "howto" in file.relative_to(CHECKOUT).as_posix() else sha256(file)

    monkeypatch.setattr(fingerprints, "sha256", edited)
    assert code_hashes(RECIPES) == before[RECIPES]
    unchanged = code_hashes(HOWTO).items() & before[HOWTO].items()
    assert {part for part, _ in unchanged} == {"ingredients", "normalize", "sources"}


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
