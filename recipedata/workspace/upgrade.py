"""Brings a workspace to the installed version, and keeps all that its user wrote."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file
from recipedata.howto.settings import HowToSettings
from recipedata.settings import FORMAT
from recipedata.settings.recipes import Settings
from recipedata.workspace.folder import HOWTO, Workspace
from recipedata.workspace.migrations import Change, from_format_1
from recipedata.workspace.originals import is_as_shipped, record_originals, same_text
from recipedata.workspace.params import check, dumped, parse, refuse_newer, round_trip
from recipedata.workspace.shipped import TEMPLATE

# Each pipeline's folder, and the model of its `params.yaml`.
PIPELINES: dict[str, type[BaseModel]] = {".": Settings, HOWTO: HowToSettings}


def upgrade_workspace(root: Path) -> list[str]:
    """Says what it changed. Nothing is written unless all of it can be."""
    root = (Workspace.around(root) or Workspace(root)).top
    params = parse(root / "params.yaml")
    refuse_newer(params, root / "params.yaml")
    changes = [*_suites(root)]
    if params.get("format") == 1:
        replaced = {name for name, _, _ in changes}
        changes += [change for change in from_format_1(root) if change[0] not in replaced]
    if not (root / (ignored := Path(HOWTO, ".gitignore"))).exists():
        changes.append((ignored, (TEMPLATE / ignored).read_text("utf-8"), "added"))
    for folder, model in PIPELINES.items():
        changes += _graph(root, Path(folder, "dvc.yaml"))
        changes += _settings(root, Path(folder, "params.yaml"), model)
    for name, text, _ in changes:
        replace_file(root / name, text)
    record_originals(root)
    return [f"{name.as_posix()}: {what}" for name, _, what in changes]


def _suites(root: Path) -> Iterator[Change]:
    for suite in sorted((TEMPLATE / "expectations").rglob("*.json")):
        name, text = suite.relative_to(TEMPLATE), suite.read_text("utf-8")
        if not (root / name).exists():
            yield name, text, "added"
        elif same_text(root / name, suite) or is_as_shipped(root, name, suite):
            continue
        elif is_as_shipped(root, name, root / name):
            yield name, text, "updated"
        else:
            yield name.with_suffix(".json.new"), text, f"ours, to merge with your own {name.name}"


def _graph(root: Path, name: Path) -> Iterator[Change]:
    """Our stages as they now are, with the user's own stages and sections after them."""
    if not (root / name).exists():
        yield name, (TEMPLATE / name).read_text("utf-8"), "added"
        return
    theirs, graph = parse(root / name), parse(TEMPLATE / name)
    for stage, body in (theirs.get("stages") or {}).items():
        if "recipedata stage" not in str(body.get("do", body).get("cmd")):
            if stage in graph["stages"]:
                raise RecipeDataError(
                    f"{name} has a stage of your own named {stage!r}, as one of ours is. Rename it."
                )
            graph["stages"][stage] = body
    graph["vars"] += [v for v in theirs.get("vars", ()) if not _overrides(v, graph["vars"])]
    graph.update({section: body for section, body in theirs.items() if section not in graph})
    if graph != theirs:
        if not is_as_shipped(root, name, root / name):
            yield name.with_suffix(".yaml.old"), (root / name).read_text("utf-8"), "as you had it"
        yield name, dumped(graph), "updated, with any stages of your own kept"


def _overrides(variables: Any, ours: Sequence[Any]) -> bool:
    return isinstance(variables, dict) and any(set(variables) & set(known) for known in ours)


def _settings(root: Path, name: Path, model: type[BaseModel]) -> Iterator[Change]:
    """The user's file, with each setting that it lacks at its default."""
    path, template = root / name, TEMPLATE / name
    if not path.exists():
        yield name, template.read_text("utf-8"), "added"
        return
    params = parse(path)
    changed = [".".join(keys) for keys in _missing(params, model)]
    for keys in _missing(params, model):
        params = _with_default(params, keys, template)
    if params.get("format", FORMAT) != FORMAT:
        params["format"] = FORMAT
        changed.append("format")
    check(params, path, model)
    if changed:
        yield name, dumped(params), f"set {', '.join(changed)}"


def _missing(params: dict[str, Any], model: type[BaseModel]) -> list[list[str]]:
    try:
        model.model_validate(params)
    except ValidationError as error:
        return [list(map(str, p["loc"])) for p in error.errors() if p["type"] == "missing"]
    return []


def _with_default(params: Any, keys: Sequence[str], template: Path) -> Any:
    """Splices in the template's lines, as ruamel would part a comment from its setting."""
    *sections, key = keys
    default: Any = parse(template)
    section = params
    for name in sections:
        if name not in default:
            return params
        section, default = section[name], default[name]
        section.fa.set_block_style()
    start, indent = default.lc.key(key)
    lines = template.read_text("utf-8").splitlines(keepends=True)
    before, after = "".join(lines[:start]), "".join(lines[start:])
    comment = re.search(rf"(?m)(^ {{{indent}}}#.*\n)*\Z", before)
    setting = re.match(rf".*\n( {{{indent + 1},}}\S.*\n)*", after)
    assert comment
    assert setting
    block = textwrap.dedent(comment[0] + setting[0])

    marker = "recipedata-new-setting"
    section.insert(0 if sections else len(section), marker, None)
    text = re.sub(
        rf"(?m)((?:^ +#.*\n)*)^( *){marker}:.*\n",
        lambda found: (textwrap.indent(block, found[2]) if sections else f"\n{block}") + found[1],
        dumped(params),
    )
    return round_trip().load(text)
