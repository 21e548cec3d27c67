"""Makes a new workspace."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from recipedata.cli.pipelines import PIPELINES, workspaces_at
from recipedata.dataset.pipeline import PIPELINE as RECIPES
from recipedata.dataset.sources.files import locate
from recipedata.engine.pipeline import Pipeline, Workspace
from recipedata.engine.settings import CORPUS_NAME
from recipedata.engine.workspace.params import editing
from recipedata.engine.workspace.shipped import TEMPLATE
from recipedata.engine.workspace.upgrade import upgrade_workspace
from recipedata.errors import RecipeDataError
from recipedata.howto.pipeline import PIPELINE as HOWTO
from recipedata.howto.reading.wikihow import holds_articles
from recipedata.sample import CORPORA, SAMPLE

Entries = Mapping[Pipeline[Any], Mapping[str, Any]]
"""For some of the pipelines, the `corpora` of its `params.yaml`."""

DEMOS = {f"demo_{name}": {"path": f"demo/{name}"} for name in ("foodcom", "recipe1m")}
# Sources may not be redistributed, and DVC keeps what is built.
IGNORED = "/build/\n/data/\n/predictions/\n/release/\n/reports/\n"


def create(top: Path, corpora: Mapping[str, Sequence[Path]]) -> Workspace[Any]:
    """Writes a workspace, and sets up git and DVC there.

    Corpora of articles go to HowToKB, and the others to recipes, which otherwise gets the demo's.
    """
    entries: dict[Pipeline[Any], dict[str, Any]] = {RECIPES: {}, HOWTO: {}}
    for name, paths in corpora.items():
        if not re.fullmatch(CORPUS_NAME, name):
            raise RecipeDataError(
                f"{name!r} cannot name a corpus. Start with a letter, and go on with letters, "
                "digits, _ and -."
            )
        owner = HOWTO if holds_articles(locate(paths)) else RECIPES
        written = list(map(owner.at(top).portable, paths))
        entries[owner][name] = {"path": written[0] if len(written) == 1 else written}
    entries[RECIPES] = entries[RECIPES] or DEMOS
    if taken := [name for name in (*_copied(), *_outputs(entries)) if (top / name).exists()]:
        raise RecipeDataError(f"{top} already has {', '.join(taken)}. Choose another folder.")
    if not shutil.which("git"):
        raise RecipeDataError("A workspace needs git, which is not on PATH. Install it first.")
    write_files(top, entries)
    set_up_version_control(top)
    return RECIPES.at(top)


def write_files(top: Path, entries: Entries) -> None:
    """Writes the files that are the user's, and lets an upgrade add all the others."""
    top.mkdir(parents=True, exist_ok=True)
    for name in ("overrides.csv", "params.yaml"):
        shutil.copyfile(TEMPLATE / name, top / name)
    with (top / ".gitignore").open("a") as file:
        file.write(f"\n{IGNORED}" if file.tell() else IGNORED)
    if entries[RECIPES] is DEMOS:
        for corpus in CORPORA:
            shutil.copytree(SAMPLE / corpus, top / "demo" / corpus, dirs_exist_ok=True)
    upgrade_workspace(workspaces_at(top), {})
    for pipeline, corpora in entries.items():
        if corpora:
            with editing(pipeline.at(top).params, pipeline.settings) as params:
                params["corpora"] = dict(corpora)


def _copied() -> Iterator[str]:
    yield from ("overrides.csv", "expectations")
    for pipeline in PIPELINES:
        names = ["dvc.yaml", "params.yaml"] + [".gitignore"] * (pipeline is not RECIPES)
        yield from (Path(pipeline.folder, name).as_posix() for name in names)


def _outputs(entries: Entries) -> Iterator[str]:
    """The paths that the first build or the demo would overwrite."""
    yield from (f"demo/{corpus}" for corpus in CORPORA if entries[RECIPES] is DEMOS)
    for pipeline, corpora in entries.items():
        for corpus in corpora:
            names = [f"{kind}/{corpus}" for kind in ("build", "metrics", "plots", "release")]
            for name in (*names, f"reports/{corpus}.html"):
                yield Path(pipeline.folder, name).as_posix()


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
