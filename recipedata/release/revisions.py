"""Finds the release that a folder or a git revision names."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.release.comparison import holds_release
from recipedata.release.manifest import MANIFEST, read_manifest

FindWorkspace = Callable[[], Workspace[Any]]


@contextmanager
def releases_at(
    old: str, new: str, corpus: str | None, find_workspace: FindWorkspace
) -> Iterator[tuple[Path, Path]]:
    """A revision's release comes from DVC's cache or its remote, and lasts for the block."""
    # In `diff HEAD release/web`, the folder says which corpus is meant.
    for folder in (Path(old), Path(new)):
        if corpus is None and (folder / MANIFEST).is_file():
            corpus = read_manifest(folder).corpus
    with (
        _release_at(old, corpus, find_workspace) as before,
        _release_at(new, corpus, find_workspace) as after,
    ):
        yield before, after


@contextmanager
def _release_at(name: str, corpus: str | None, find_workspace: FindWorkspace) -> Iterator[Path]:
    if holds_release(folder := Path(name)):
        yield folder
        return
    no_folder = f"{name} is not a release's folder, such as release/CORPUS"
    try:
        workspace = find_workspace()
    except RecipeDataError as error:
        advice = "To compare git revisions, go to their workspace."
        raise RecipeDataError(f"{no_folder}. {advice}") from error

    from dvc.api import DVCFileSystem
    from dvc.exceptions import DvcException
    from dvc.scm import RevError

    with tempfile.TemporaryDirectory() as scratch:
        try:
            files = DVCFileSystem(str(workspace.top), rev=name)
            files.repo.scm.resolve_rev(name)
        except (RevError, DvcException) as error:
            raise RecipeDataError(f"{no_folder}, and it is no git revision: {error}") from error
        # A corpus that params.yaml has since dropped is still in the revisions that had it.
        path = workspace.release(corpus or workspace.corpus(None)).relative_to(workspace.top)
        try:
            if is_tracked := files.exists(f"/{path.as_posix()}"):
                files.get(f"/{path.as_posix()}", str(Path(scratch) / "release"), recursive=True)
        except Exception as error:  # DVC's index and each kind of remote have their own errors.
            raise RecipeDataError(
                f"{path} at {name} is neither in DVC's cache nor to be had from its remote "
                f"({error}). Run `dvc push` where it was built."
            ) from error
        finally:
            files.close()
        if not is_tracked:
            raise RecipeDataError(
                f"{name} has no {path}. A revision has it once dvc.lock is committed after "
                "`dvc repro`."
            )
        yield Path(scratch) / "release"
