"""Makes a new workspace."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from recipedata.errors import RecipeDataError
from recipedata.howto.reading.wikihow import holds_articles
from recipedata.settings import CORPUS_NAME
from recipedata.sources.files import locate
from recipedata.workspace.folder import HOWTO, Workspace
from recipedata.workspace.howto import HowToWorkspace
from recipedata.workspace.originals import record_originals
from recipedata.workspace.params import editing
from recipedata.workspace.shipped import SAMPLE, TEMPLATE

COPIED = (
    *("dvc.yaml", "params.yaml", "overrides.csv", "expectations"),
    *(f"{HOWTO}/{name}" for name in ("dvc.yaml", "params.yaml", ".gitignore")),
)
RECIPE_DEMOS = ("foodcom", "recipe1m")
# Sources may not be redistributed, and DVC keeps what is built.
IGNORED = "/build/\n/data/\n/release/\n/reports/\n"


def create_workspace(root: Path, corpora: Mapping[str, Sequence[Path]]) -> Workspace:
    """A workspace for the corpora, or for the demo, with git and DVC set up.

    A corpus of wikiHow's articles goes to HowToKB's pipeline.
    """
    if taken := [name for name in COPIED if (root / name).exists()]:
        raise RecipeDataError(f"{root} already has {', '.join(taken)}. Choose another folder.")
    if not shutil.which("git"):
        raise RecipeDataError("A workspace needs git, which is not on PATH. Install it first.")
    entries = {name: _entry(name, paths, root) for name, paths in corpora.items()}
    articles = [name for name, paths in corpora.items() if holds_articles(locate(paths))]

    write_files(root, {name: entry for name, entry in entries.items() if name not in articles})
    for name in articles:
        HowToWorkspace(root / HOWTO).add_corpus(name, entries[name])
    _set_up_version_control(root)
    return Workspace(root)


def write_files(root: Path, corpora: Mapping[str, object]) -> None:
    (root / HOWTO).mkdir(parents=True, exist_ok=True)
    for name in COPIED:
        copy = shutil.copytree if (TEMPLATE / name).is_dir() else shutil.copyfile
        copy(TEMPLATE / name, root / name)
    record_originals(root)
    with (root / ".gitignore").open("a") as gitignore:
        gitignore.write(f"\n{IGNORED}" if gitignore.tell() else IGNORED)
    if not corpora:
        shutil.copytree(SAMPLE, root / "demo", dirs_exist_ok=True)
        corpora = {f"demo_{name}": {"path": f"demo/{name}"} for name in RECIPE_DEMOS}
    with editing(root / "params.yaml") as params:
        params["corpora"] = dict(corpora)


def _entry(name: str, paths: Sequence[Path], root: Path) -> dict[str, object]:
    if not re.fullmatch(CORPUS_NAME, name):
        raise RecipeDataError(
            f"{name!r} cannot name a corpus. Start with a letter, and go on with letters, "
            "digits, _ and -."
        )
    locate(paths)
    # A path inside the workspace moves with it. DVC's experiments cannot follow `../`.
    root = root.resolve()
    absolute = [path.resolve() for path in paths]
    written = [(p.relative_to(root) if p.is_relative_to(root) else p).as_posix() for p in absolute]
    return {"path": written[0] if len(written) == 1 else written}


def _set_up_version_control(root: Path) -> None:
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
