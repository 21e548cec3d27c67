"""Brings a workspace to the installed version, and keeps all that its user wrote."""

import hashlib
import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from recipedata.engine.pipeline import Workspace
from recipedata.engine.settings import FORMAT
from recipedata.engine.workspace.graph import is_ours
from recipedata.engine.workspace.params import check, dumped, parse, refuse_newer, round_trip
from recipedata.engine.workspace.shipped import ATTRIBUTES, TEMPLATE
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file, replace_json

#: Has a hash of each of these files as we last wrote it, to tell which a user has edited.
ORIGINALS = ".recipedata/originals.json"
_RECORDED = ("dvc.yaml", "*/dvc.yaml", "expectations/**/*.json")

Change = tuple[Path, str, str]
"""A file, its new text, and what happened to it."""
Migration = Callable[[Path], Iterable[Change]]


def upgrade_workspace(
    workspaces: Sequence[Workspace[Any]], migrations: Mapping[int, Migration]
) -> list[str]:
    """Upgrades the files, and returns a line for each change. On an error it writes nothing.

    `migrations` has, for each earlier format, a function that rewrites files whose meaning changed.
    """
    root = workspaces[0].top
    params = parse(root / "params.yaml")
    refuse_newer(params, root / "params.yaml")
    changes = [*_suites(root), *_attributes(root)]
    if migrate := migrations.get(params.get("format", FORMAT)):
        replaced = {name for name, _, _ in changes}
        changes += [change for change in migrate(root) if change[0] not in replaced]
    for pipeline in (workspace.pipeline for workspace in workspaces):
        ignored = Path(pipeline.folder, ".gitignore")
        if pipeline.folder != "." and not (root / ignored).exists():
            changes.append((ignored, (TEMPLATE / ignored).read_text("utf-8"), "added"))
        changes += _graph(root, Path(pipeline.folder, "dvc.yaml"))
        changes += _settings(root, Path(pipeline.folder, "params.yaml"), pipeline.settings)
    for name, text, _ in changes:
        replace_file(root / name, text)
    ours = sorted(file for pattern in _RECORDED for file in TEMPLATE.glob(pattern))
    replace_json(root / ORIGINALS, {f.relative_to(TEMPLATE).as_posix(): _digest(f) for f in ours})
    return [f"{name.as_posix()}: {what}" for name, _, what in changes]


def _is_as_shipped(root: Path, name: Path, file: Path) -> bool:
    """Whether `file` has the text that `init` or `upgrade` last wrote under that name."""
    originals = json.loads((root / ORIGINALS).read_bytes()) if (root / ORIGINALS).exists() else {}
    return bool(originals.get(name.as_posix()) == _digest(file))


def _digest(file: Path) -> str:
    # git may check a file out with other line ends, which is no edit.
    return hashlib.sha256(b"\n".join(file.read_bytes().splitlines())).hexdigest()


def _suites(root: Path) -> Iterator[Change]:
    for suite in sorted((TEMPLATE / "expectations").rglob("*.json")):
        name, text = suite.relative_to(TEMPLATE), suite.read_text("utf-8")
        if not (root / name).exists():
            yield name, text, "added"
        elif _digest(root / name) == _digest(suite) or _is_as_shipped(root, name, suite):
            continue
        elif _is_as_shipped(root, name, root / name):
            yield name, text, "updated"
        else:
            yield (
                _free_name(root, name.with_suffix(".json.new")),
                text,
                f"ours, to merge with your own {name.name}",
            )


def _attributes(root: Path) -> Iterator[Change]:
    path, ours = root / ATTRIBUTES.name, ATTRIBUTES.read_text("utf-8")
    theirs = path.read_text("utf-8") if path.exists() else ""
    if ours.splitlines()[0] not in theirs:
        yield Path(path.name), f"{theirs}\n{ours}".lstrip(), "keeps the line ends of data files"


def _graph(root: Path, name: Path) -> Iterator[Change]:
    """Our stages as they now are, with the user's own stages and sections after them."""
    if not (root / name).exists():
        yield name, (TEMPLATE / name).read_text("utf-8"), "added"
        return
    theirs, graph = parse(root / name), parse(TEMPLATE / name)
    for stage, body in (theirs.get("stages") or {}).items():
        if not is_ours(stage, body):
            if stage in graph["stages"]:
                raise RecipeDataError(
                    f"{name} has a stage of your own named {stage!r}, as one of ours is. Rename it."
                )
            graph["stages"][stage] = body
    graph["vars"] += [*_own_variables(theirs.get("vars", ()), graph)]
    graph.update({section: body for section, body in theirs.items() if section not in graph})
    if graph != theirs:
        if not _is_as_shipped(root, name, root / name):
            yield (
                _free_name(root, name.with_suffix(".yaml.old")),
                (root / name).read_text("utf-8"),
                "as you had it",
            )
        yield name, dumped(graph), "updated, with any stages of your own kept"


def _free_name(root: Path, name: Path) -> Path:
    names = (name.with_name(f"{name.name}{number or ''}") for number in count())
    return next(free for free in names if not (root / free).exists())


def _own_variables(variables: Iterable[Any], graph: Any) -> Iterator[Any]:
    """The user's `vars`, and any of an earlier version of ours that a stage still uses."""
    ours, text = {name for known in graph["vars"] for name in known}, dumped(graph)
    for group in variables:
        if not isinstance(group, dict):
            yield group
        elif kept := {
            name: value
            for name, value in group.items()
            if name not in ours and (f"${{{name}" in text or not str(value).startswith("build/_"))
        }:
            yield kept


def _settings(root: Path, name: Path, model: type[BaseModel]) -> Iterator[Change]:
    """The user's file, with each setting that it lacks at its default."""
    path, template = root / name, TEMPLATE / name
    if not path.exists():
        params, text = parse(template), template.read_text("utf-8")
        # In a clone, the template may have corpora that its user entered.
        if params["corpora"]:
            params["corpora"] = {}
            text = dumped(params)
        yield name, text, "added"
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
