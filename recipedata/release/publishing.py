"""Publishes a release to the Hugging Face Hub, as one commit and a tag."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, get_token
from huggingface_hub.errors import RepositoryNotFoundError

from recipedata.errors import RecipeDataError
from recipedata.files.hashes import sha256
from recipedata.release.manifest import MANIFEST, verify
from recipedata.terminal import plain

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_VERSION = re.compile(r"v?\d+(\.\d+){0,2}(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?")
# The Hub's own file, which says what it stores by pointer.
_THE_HUBS = ".gitattributes"


class _Plan(NamedTuple):
    head: str | None
    """The commit that the plan was made on, or None where the repository is yet to be made."""
    upload: list[str]
    delete: list[str]
    is_tagged: bool = False


def check_names(repository: str, tag: str) -> None:
    if not _REPOSITORY.fullmatch(repository):
        raise RecipeDataError(f"{repository!r} is not a repository's name. Give OWNER/NAME.")
    if not _VERSION.fullmatch(tag):
        raise RecipeDataError(f"{tag!r} is not a version. Give one such as v1.0.0 or v2.0.0-rc1.")


def publish(folder: Path, repository: str, tag: str, dry_run: bool = False) -> str:
    """A release with text goes to a private repository, and one without to a public one.

    Each step looks first at what the Hub has, so after a dropped connection a second run goes on
    from where the first stopped.
    """
    check_names(repository, tag)
    manifest = verify(folder)
    files, public = [*manifest.files, MANIFEST], manifest.withheld is not None
    audience = "public, without text" if public else "private"
    what = f"{manifest.corpus} as {repository} {tag} ({audience})"
    if (token := get_token()) is None:
        if dry_run:
            unasked = "You are not signed in, so the repository and its tags were not checked."
            return f"{_account(f'Would publish {what}', _Plan(None, files, []))}\n{unasked}"
        raise RecipeDataError("You are not signed in. Run `hf auth login`, or set HF_TOKEN.")

    hub = HfApi(token=token)
    with _hub_errors(token):
        plan = _plan(hub, folder, files, repository, tag, public)
        if plan.is_tagged:
            return f"Already published: {what}. Nothing was changed."
        if dry_run:
            return _account(f"Would publish {what}", plan)
        if plan.head is None:
            hub.create_repo(repository, repo_type="dataset", private=not public, exist_ok=True)
            # Someone else may have just made it, and made it public.
            plan = _plan(hub, folder, files, repository, tag, public)
        commit = plan.head
        if plan.upload or plan.delete:
            commit = hub.create_commit(
                repository,
                [
                    *(CommitOperationAdd(name, folder / name) for name in plan.upload),
                    *(CommitOperationDelete(name, is_folder=False) for name in plan.delete),
                ],
                commit_message=f"Release {tag}",
                repo_type="dataset",
                parent_commit=plan.head,
            ).oid
        hub.create_tag(repository, tag=tag, revision=commit, repo_type="dataset")
    return f"{_account(f'Published {what}', plan)}\n{hub.endpoint}/datasets/{repository}/tree/{tag}"


def _plan(
    hub: HfApi, folder: Path, files: list[str], repository: str, tag: str, public: bool
) -> _Plan:
    try:
        info = hub.dataset_info(repository)
    except RepositoryNotFoundError:
        return _Plan(None, files, [])
    if not public and info.private is not True:
        raise RecipeDataError(
            f"{repository} is public, and this release holds the source's text. Name a private "
            "repository, or add --public to publish it without the text."
        )
    if public and info.private:
        raise RecipeDataError(
            f"{repository} is private, and its history may hold the source's text. Name another "
            "repository for the public release."
        )
    is_tagged = tag in (
        ref.name for ref in hub.list_repo_refs(repository, repo_type="dataset").tags
    )
    tree = hub.list_repo_tree(
        repository, recursive=True, revision=tag if is_tagged else info.sha, repo_type="dataset"
    )
    there = {entry.path: entry for entry in tree if isinstance(entry, RepoFile)}
    upload = [name for name in files if name not in there or _differs(folder / name, there[name])]
    delete = sorted(there.keys() - {*files, _THE_HUBS})
    if delete and MANIFEST not in there:
        raise RecipeDataError(
            f"{repository} holds files that are no release, such as {delete[0]!r}, and publishing "
            "would delete them. Name a new or an empty repository."
        )
    if is_tagged and (upload or delete):
        raise RecipeDataError(
            f"{repository} already has the tag {tag}, on other files. A published version never "
            "changes: give the next one. `recipedata diff` says which number to raise."
        )
    return _Plan(info.sha, upload, delete, is_tagged)


def _differs(file: Path, there: RepoFile) -> bool:
    if there.lfs:
        return there.lfs.sha256 != sha256(file)
    content = file.read_bytes()
    return there.blob_id != hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


@contextmanager
def _hub_errors(token: str) -> Iterator[None]:
    try:
        yield
    except RecipeDataError:
        raise
    except Exception as error:  # The client's errors, and its HTTP library's, share no base.
        # A server or a proxy may quote the request's headers back.
        cause = plain(" ".join(str(error).replace(token, "[token]").split()))
        raise RecipeDataError(
            f"Publishing stopped: {cause or type(error).__name__}\n"
            "If the Hub refused you, check that your token may write there. It is safe to run "
            "the same command again."
        ) from None


def _account(heading: str, plan: _Plan) -> str:
    lines = [f"  upload {name}" for name in plan.upload]
    return "\n".join([heading, *lines, *(f"  delete {plain(name)}" for name in plan.delete)])
