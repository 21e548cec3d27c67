"""Finds the release that a folder or a git revision names."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replacing_folder
from recipedata.release import Release
from recipedata.release.manifest import MANIFEST, read_manifest

FindWorkspace = Callable[[], Workspace[Any]]


@contextmanager
def releases_at(
    old: str, new: str, corpus: str | None, find_workspace: FindWorkspace
) -> Iterator[tuple[Release, Release]]:
    """Opens two releases, each named by a folder or a git revision.

    A revision's release is fetched from DVC's cache or remote into a temporary folder.
    """
    # In `diff HEAD release/web`, the folder says which corpus is meant.
    for folder in (Path(old), Path(new)):
        if corpus is None and (folder / MANIFEST).is_file():
            corpus = read_manifest(folder).corpus
    with tempfile.TemporaryDirectory() as scratch:
        before, after = (_folder(n, corpus, find_workspace, Path(scratch)) for n in (old, new))
        yield Release(before), Release(after)


def _folder(name: str, corpus: str | None, find_workspace: FindWorkspace, scratch: Path) -> Path:
    if Release.is_in(folder := Path(name)):
        return folder
    no_folder = f"{name} is not a release's folder, such as release/CORPUS"
    try:
        workspace = find_workspace()
    except RecipeDataError as error:
        advice = "To compare git revisions, go to their workspace."
        raise RecipeDataError(f"{no_folder}. {advice}") from error
    if fetched := kept_from_revision(workspace, name, corpus, scratch):
        return fetched
    raise RecipeDataError(f"{no_folder}, and it is not a git revision.")


def kept_from_revision(
    workspace: Workspace[Any], revision: str, corpus: str | None, store: Path | None = None
) -> Path | None:
    """The folder of a revision's release, or None if there is no such revision.

    The release is fetched once into `store`, which by default is under the workspace's `build/`.
    """
    from dvc.exceptions import DvcException
    from dvc.scm import SCM, resolve_rev

    try:
        with closing(SCM(str(workspace.top))) as git:
            commit = str(resolve_rev(git, revision))
    except DvcException:
        return None
    # A corpus that params.yaml has since dropped is still in the revisions that had it.
    corpus = corpus or workspace.corpus(None)
    kept = (store or workspace.internal("revisions")) / commit / corpus
    if not (kept / MANIFEST).is_file():
        with replacing_folder(kept) as draft:
            _fetch(workspace, workspace.release(corpus), revision, commit, draft)
    return kept


def _fetch(workspace: Workspace[Any], folder: Path, name: str, commit: str, to: Path) -> None:
    from dvc.api import DVCFileSystem

    path = folder.relative_to(workspace.top).as_posix()
    try:
        with closing(DVCFileSystem(str(workspace.top), rev=commit)) as files:
            if is_tracked := files.exists(f"/{path}"):
                files.get(f"/{path}/", str(to), recursive=True)
    except Exception as error:  # DVC's index and each kind of remote have their own errors.
        raise RecipeDataError(
            f"{path} at {name} is neither in DVC's cache nor available from its remote ({error}). "
            "Run `dvc push` where it was built."
        ) from error
    if not is_tracked:
        raise RecipeDataError(
            f"{name} has no {path}. A revision has it once dvc.lock is committed after `dvc repro`."
        )
