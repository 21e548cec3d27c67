"""Lists the user's files in a folder: all but those that this program or a tool put there."""

import filecmp
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from recipedata.errors import RecipeDataError

# At the top of a workspace, and in the folder of each further pipeline.
_OURS = re.compile(
    r"build|release|reports|metrics|plots|reviews|expectations|dvc_plots|dvc\.lock|\..*"
    r"|(overrides\.csv|params\.yaml|dvc\.yaml)(\..+)?"
)
_TOOLS = frozenset({".git", ".dvc", ".ipynb_checkpoints", "__pycache__", "node_modules"})
_SAMPLE = Path(str(files("recipedata")), "sample")


def users_files(folder: Path) -> list[str]:
    """Each file's path from `folder`, with `/` between its parts. Links are followed."""
    try:
        return list(_walk(folder, "", frozenset(), None))
    except OSError as error:
        raise RecipeDataError(f"{error.filename} cannot be read: {error.strerror}.") from error


def _walk(folder: Path, prefix: str, above: frozenset[str], sample: Path | None) -> Iterator[str]:
    """`sample` is the folder from which `init` would have copied this one."""
    if (real := os.path.realpath(folder)) in above:
        return
    with os.scandir(folder) as listing:
        entries = {entry.name: entry.is_dir() for entry in listing}

    def has(name: str, mark: bytes) -> bool:
        return entries.get(name) is False and mark in (folder / name).read_bytes()

    if prefix and ("pyvenv.cfg" in entries or has("manifest.json", b'"built_from"')):
        return
    is_workspace = has("dvc.yaml", b"recipedata stage")
    for name, is_folder in entries.items():
        if name in _TOOLS or (is_workspace and _OURS.fullmatch(name)):
            continue
        original = _SAMPLE if is_workspace and name == "demo" else sample and sample / name
        if is_folder:
            yield from _walk(folder / name, f"{prefix}{name}/", above | {real}, original)
        elif not (original and original.is_file() and filecmp.cmp(original, folder / name, False)):
            yield prefix + name
