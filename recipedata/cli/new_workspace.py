"""Makes a new workspace."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from recipedata.dataset.sources.files import locate
from recipedata.engine.settings import CORPUS_NAME
from recipedata.engine.workspace.folder import PipelineFolder
from recipedata.engine.workspace.originals import record_originals
from recipedata.engine.workspace.params import editing, parse
from recipedata.engine.workspace.shipped import ATTRIBUTES, TEMPLATE
from recipedata.errors import RecipeDataError
from recipedata.sample import CORPORA, SAMPLE

Corpora = Mapping[str, Sequence[Path]]
# Sources may not be redistributed, and DVC keeps what is built.
IGNORED = "/build/\n/data/\n/release/\n/reports/\n"


def create_workspace(corpora: Mapping[PipelineFolder[Any], Corpora]) -> None:
    """Writes a workspace with each pipeline's corpora, and sets up git and DVC there."""
    top = next(iter(corpora)).top
    if taken := [name for name in (*_copied(corpora), *_outputs(corpora)) if (top / name).exists()]:
        raise RecipeDataError(f"{top} already has {', '.join(taken)}. Choose another folder.")
    if not shutil.which("git"):
        raise RecipeDataError("A workspace needs git, which is not on PATH. Install it first.")
    write_files(
        {
            folder: {name: _entry(paths, top) for name, paths in named.items()}
            for folder, named in corpora.items()
        }
    )
    set_up_version_control(top)


def write_files(entries: Mapping[PipelineFolder[Any], Mapping[str, Any]]) -> None:
    """Copies the template. A pipeline that is given no corpus gets the demo's corpora."""
    top = next(iter(entries)).top
    for name in _copied(entries):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (TEMPLATE / name).is_dir() else shutil.copyfile
        copy(TEMPLATE / name, top / name)
    record_originals(top)
    for name, text in ((".gitignore", IGNORED), (ATTRIBUTES.name, ATTRIBUTES.read_text("utf-8"))):
        with (top / name).open("a") as file:
            file.write(f"\n{text}" if file.tell() else text)
    for folder, corpora in entries.items():
        if not (corpora or parse(folder.params)["corpora"]):
            continue
        with editing(folder.params, folder.model) as params:
            if not corpora and (corpora := _demos(folder)):
                for corpus in CORPORA:
                    shutil.copytree(SAMPLE / corpus, top / "demo" / corpus, dirs_exist_ok=True)
            params["corpora"] = dict(corpora)


def _demos(folder: PipelineFolder[Any]) -> dict[str, Any]:
    """The template's corpora that are samples. In a clone, the user may have entered others."""
    corpora = parse(TEMPLATE / folder.folder / "params.yaml")["corpora"]
    paths = {name: Path(str(corpus["path"])) for name, corpus in corpora.items()}
    return {
        name: {"path": f"demo/{path.name}"}
        for name, path in paths.items()
        if path.parent.parts == SAMPLE.parts[-2:]
    }


def _copied(folders: Iterable[PipelineFolder[Any]]) -> Iterator[str]:
    yield from ("overrides.csv", "expectations")
    for folder in folders:
        names = ["dvc.yaml", "params.yaml"] + [".gitignore"] * (folder.root != folder.top)
        yield from (Path(folder.folder, name).as_posix() for name in names)


def _outputs(corpora: Mapping[PipelineFolder[Any], Corpora]) -> Iterator[str]:
    """The paths that the first build or the demo would overwrite."""
    for folder, named in corpora.items():
        demos = {} if named else _demos(folder)
        yield from (f"demo/{corpus}" for corpus in CORPORA if demos)
        for corpus in (*named, *demos):
            paths = [
                folder.root / kind / corpus for kind in ("build", "metrics", "plots", "release")
            ]
            yield from (
                p.relative_to(folder.top).as_posix() for p in (*paths, folder.report(corpus))
            )


def checked_files(name: str, paths: Sequence[Path]) -> list[Path]:
    """A new corpus's files. Raises an error if its name or a path is not valid."""
    if not re.fullmatch(CORPUS_NAME, name):
        raise RecipeDataError(
            f"{name!r} cannot name a corpus. Start with a letter, and go on with letters, "
            "digits, _ and -."
        )
    return locate(paths)


def _entry(paths: Sequence[Path], root: Path) -> dict[str, object]:
    # A path inside the workspace moves with it. DVC's experiments cannot follow `../`.
    root = root.resolve()
    absolute = [path.resolve() for path in paths]
    written = [(p.relative_to(root) if p.is_relative_to(root) else p).as_posix() for p in absolute]
    return {"path": written[0] if len(written) == 1 else written}


def set_up_version_control(root: Path) -> None:
    dvc = [sys.executable, "-m", "dvc"]
    commands = [["git", "init", "--quiet"]]
    if not (root / ".dvc").is_dir():
        commands.append([*dvc, "init", "--quiet"])
    commands.append([*dvc, "config", "core.analytics", "false"])
    commands.append([*dvc, "config", "core.check_update", "false"])
    for command in commands:
        done = subprocess.run(
            command,
            cwd=root,
            env=os.environ | {"DVC_NO_ANALYTICS": "1"},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RecipeDataError(f"`{' '.join(command)}` failed in {root}: {done.stderr.strip()}")
