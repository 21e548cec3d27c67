"""A fingerprint of all that a stage reads besides other stages' tables.

DVC cannot see installed code, and it records a stage's settings and files when the stage ends, so
one saved meanwhile would count as built. So `prepare` writes each stage's fingerprint first, and
the stage depends on that file. A stage that finds another state fails.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from recipedata.engine.code import code_hash
from recipedata.engine.gate.ledger import LEDGER
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_json, replacing_folder
from recipedata.files.hashes import sha256, sha256_of_text, sha256_of_texts, stamp

Fingerprint = dict[str, Any]
Stamps = dict[Path, str | None]
OVERRIDES = "overrides"
_LIST_CORPUS = "recipedata.dataset.sources.files:list_corpus"
_AGAIN = "Run `dvc repro` again."


def write_fingerprints(workspace: Workspace[Any]) -> None:
    with replacing_folder(workspace.internal("hashes")) as draft:
        for corpus in workspace.settings.corpora:
            for stage, fingerprint in fingerprints(workspace, corpus).items():
                replace_json(draft / corpus / stage, fingerprint)


def fingerprints(workspace: Workspace[Any], corpus: str) -> dict[str, Fingerprint]:
    """Each stage's fingerprint, from the present settings, files and code."""
    inputs = _inputs(workspace, corpus, workspace.last_stage)
    return {
        stage: _state(workspace, corpus, stage, inputs) | _code(workspace, stage)
        for stage in workspace.stages
    }


def recorded(workspace: Workspace[Any], corpus: str, stage: str) -> Fingerprint:
    """The fingerprint that was written before the stage last started, or an empty one."""
    path = _path(workspace, corpus, stage)
    return json.loads(path.read_bytes()) if path.exists() else {}


def begin(workspace: Workspace[Any], corpus: str, stage: str, is_prepared: bool) -> Stamps:
    """Checks that the stage's inputs match its fingerprint, and returns their files' stamps.

    If `prepare` has not run, as when a stage is run by hand, this writes the fingerprint.
    """
    inputs = _inputs(workspace, corpus, stage)
    overrides = [workspace.overrides] if _reads(workspace, stage, OVERRIDES) else []
    files = chain(overrides, _suites(workspace, stage).values(), *inputs.values())
    stamps = {file: stamp(file) for file in files}
    state = _state(workspace, corpus, stage, inputs)
    if is_prepared:
        was = recorded(workspace, corpus, stage)
        if changed := differences({key: was.get(key) for key in state}, state):
            raise RecipeDataError(f"{', '.join(changed)} changed during the build. {_AGAIN}")
    else:
        if stage == workspace.last_stage:
            _refuse_stale_stages(workspace, corpus)
        replace_json(_path(workspace, corpus, stage), state | _code(workspace, stage))
    return stamps


def refuse_saved_files(stamps: Stamps) -> None:
    for file, before in stamps.items():
        if stamp(file) != before:
            raise RecipeDataError(f"{file} was saved while a stage was reading it. {_AGAIN}")


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The `old` and `new` value of each leaf that differs, by its dotted name."""
    before, after = dict(_leaves(old)), dict(_leaves(new))
    return {
        name: {"old": before.get(name), "new": after.get(name)}
        for name in before | after
        if before.get(name) != after.get(name)
    }


def _leaves(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            # In `columns`, a null says "ignore this field", which is not the same as no entry.
            yield f"{prefix}{name}", "null" if value is None else value


def _path(workspace: Workspace[Any], corpus: str, stage: str) -> Path:
    return workspace.internal("hashes") / corpus / stage


def _refuse_stale_stages(workspace: Workspace[Any], corpus: str) -> None:
    for stage, fingerprint in list(fingerprints(workspace, corpus).items())[:-1]:
        if recorded(workspace, corpus, stage) != fingerprint:
            raise RecipeDataError(f"`{stage}` is not up to date for {corpus}. Run `dvc repro`.")


def _reads(workspace: Workspace[Any], stage: str, role: str) -> bool:
    """Whether the stage reads inputs of this role. The last reads all, for the manifest."""
    return stage == workspace.last_stage or role in workspace.stages[stage].inputs


def _inputs(workspace: Workspace[Any], corpus: str, stage: str) -> dict[str, list[Path]]:
    if stage != workspace.last_stage and set(workspace.stages[stage].inputs) <= {OVERRIDES}:
        return {}
    found = resolve_name(workspace.pipeline.inputs)(workspace, corpus)
    return {role: files for role, files in found.items() if _reads(workspace, stage, role)}


def _suites(workspace: Workspace[Any], stage: str) -> dict[str, Path]:
    tables = workspace.tables.values()
    names = [t.name for t in tables if stage in (t.stage, workspace.last_stage)]
    return {name: workspace.suite(name) for name in sorted([*names, LEDGER.name])}


def _state(
    workspace: Workspace[Any], corpus: str, stage: str, inputs: Mapping[str, list[Path]]
) -> Fingerprint:
    """The settings, inputs and suites in a fingerprint. The last stage's omits paths."""
    settings = workspace.settings.without_paths(corpus)
    if stage != workspace.last_stage:
        every = workspace.settings.model_dump(mode="json")
        names = workspace.stages[stage].params_of(corpus, every["corpora"][corpus])
        settings = {name: reduce(dict.__getitem__, name.split("."), every) for name in names}
    read = {role: files for role, files in inputs.items() if _reads(workspace, stage, role)}
    return {
        "settings": settings,
        "inputs": {role: _checksums(files, workspace) for role, files in read.items()},
        OVERRIDES: _hash(workspace.overrides) if _reads(workspace, stage, OVERRIDES) else None,
        "suites": {table: _hash(file) for table, file in _suites(workspace, stage).items()},
        **_unread(workspace, corpus, stage),
    }


def _unread(workspace: Workspace[Any], corpus: str, stage: str) -> Fingerprint:
    """For the first stage, a hash of the names of the skipped files, since it warns of them."""
    if stage != next(iter(workspace.stages)):
        return {}
    unread = resolve_name(_LIST_CORPUS)(workspace.source_paths(corpus)).unread
    return {"unread": sha256_of_texts(map(repr, unread))}


def _code(workspace: Workspace[Any], stage: str) -> Fingerprint:
    last, module = workspace.last_stage, workspace.pipeline.module
    stages = workspace.stages if stage == last else [stage]
    hashes = {"code": {name: code_hash(module, name, name == last) for name in stages}}
    return {**hashes, "recipedata": version("recipedata")} if stage == last else hashes


def _hash(file: Path) -> str | None:
    return sha256_of_text(file) if file.is_file() else None


def _checksums(files: Iterable[Path], workspace: Workspace[Any]) -> list[dict[str, Any]]:
    """Each file's name, size and SHA-256. A hash is cached on disk until the file changes."""
    store = workspace.internal("checksums.json")
    known = json.loads(store.read_bytes()) if store.exists() else {}
    checksums, is_news = [], False
    for file in files:
        now = stamp(file)
        if str(file) not in known or known[str(file)][0] != now:
            known[str(file)], is_news = (now, sha256(file)), True
        size, digest = file.stat().st_size, known[str(file)][1]
        checksums.append({"file": file.name, "bytes": size, "sha256": digest})
    if is_news:
        replace_json(store, known)
    return checksums
