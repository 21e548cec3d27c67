"""Hashes of what DVC cannot watch: installed code, and inputs that may be missing or many.

Each hash is a small file that stages depend on, so a change reruns what it affects and no more.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

from recipedata.files.atomic import replace_json, replacing_folder
from recipedata.files.hashes import sha256
from recipedata.workspace.folder import HOWTO, Workspace
from recipedata.workspace.howto import HowToWorkspace
from recipedata.workspace.shipped import PACKAGE, SCRIPTS

# What every stage runs on. With the package's top-level modules, they are hashed as `core`.
CORE_PACKAGES = ("files", "quality", "schemas", "settings", "workspace")
# A new version of one of these may change a table's bytes.
CORE_LIBRARIES = ("ftfy", "polars", "polars-hash", "rapidfuzz", "recipedata", "rensa")
NO_STAGE_RUNS = ("__pycache__", "_template", "cli", "explain", "sample")
# The parts that HowToKB's stages run beside its own, and the further libraries.
HOWTO_BORROWS = ("core", "ingredients", "normalize", "release", "report", "sources")
HOWTO_LIBRARIES = ("scipy", "spacy")


class Checksum(TypedDict):
    file: str
    bytes: int
    sha256: str


def code_hashes(workspace: Workspace | None = None) -> dict[str, str]:
    """A hash for each part of the library that the pipeline runs, and for each of its scripts."""
    parts = {
        folder.name: _files_in(folder)
        for folder in sorted(PACKAGE.iterdir())
        if folder.is_dir() and folder.name not in (*NO_STAGE_RUNS, HOWTO)
    }
    core = sorted(PACKAGE.glob("*.py")) + [f for name in CORE_PACKAGES for f in parts.pop(name)]
    parts, libraries = {"core": core, **parts}, [*CORE_LIBRARIES]
    if isinstance(workspace, HowToWorkspace):
        parts = {name: parts[name] for name in HOWTO_BORROWS}
        for own in sorted((PACKAGE / HOWTO).glob("[!._]*")):
            parts[f"{HOWTO}.{own.stem}"] = _files_in(own) if own.is_dir() else [own]
        scripts, libraries = SCRIPTS / HOWTO, [*libraries, *HOWTO_LIBRARIES]
    else:
        parts = {name: [f for f in files if not _is_howtos(f)] for name, files in parts.items()}
        scripts = SCRIPTS
    parts |= {script.name: [script] for script in sorted(scripts.glob("*.py"))}
    versions = {"core": list(map(version, libraries))}
    return {name: _digest(files, *versions.get(name, ())) for name, files in parts.items()}


def input_checksums(workspace: Workspace, corpus: str) -> dict[str, list[Checksum]]:
    return {role: _checksums(files, workspace) for role, files in workspace.inputs(corpus).items()}


def write_fingerprints(workspace: Workspace) -> None:
    with replacing_folder(workspace.fingerprints) as draft:
        for part, digest in code_hashes(workspace).items():
            replace_json(draft / "code" / part, digest)
        for corpus in workspace.corpora:
            for role, checksums in input_checksums(workspace, corpus).items():
                replace_json(draft / "inputs" / corpus / role, checksums)


def _is_howtos(file: Path) -> bool:
    return file.name.partition(".")[0] == HOWTO


def _files_in(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("[!.]*") if "__pycache__" not in path.parts)
    return sorted(filter(Path.is_file, files))


def _digest(files: Iterable[Path], *versions: str) -> str:
    listing = [f"{file.name} {sha256(file)}" for file in files]
    return hashlib.sha256("\n".join([*listing, *versions]).encode()).hexdigest()


def _checksums(files: list[Path], workspace: Workspace) -> list[Checksum]:
    """Reads a file only when it has changed on disk, as a dump may be gigabytes."""
    store = workspace.fingerprints.with_name("_checksums.json")
    known: dict[str, tuple[list[int], str]] = {}
    with suppress(FileNotFoundError):
        known = json.loads(store.read_bytes())
    checksums = []
    for file in files:
        stat = file.stat()
        state = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        if str(file) not in known or known[str(file)][0] != state:
            known[str(file)] = (state, sha256(file))
            replace_json(store, known)
        checksums.append(Checksum(file=file.name, bytes=stat.st_size, sha256=known[str(file)][1]))
    return checksums
