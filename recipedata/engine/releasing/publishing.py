"""Publishes a release to the Hugging Face Hub, as one commit and a tag."""

import hashlib
import json
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, get_token
from huggingface_hub.errors import RemoteEntryNotFoundError, RepositoryNotFoundError

from recipedata.errors import RecipeDataError
from recipedata.files.hashes import sha256
from recipedata.files.terminal import plain
from recipedata.release import Release
from recipedata.release.manifest import LOADED, MANIFEST, NOTICES

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_VERSION = re.compile(r"v?\d+(\.\d+){0,2}(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?")
# The Hub's own file, which says what it stores by pointer.
_THE_HUBS = ".gitattributes"
# What a build writes.
_SHARD = re.compile(r"(\w+)/(?:train|validation|test)-\d{5}\.parquet")


class _Request(NamedTuple):
    folder: Path
    files: list[str]
    configs: set[str]
    """Those that this release has, or that an earlier one of its kind may have had."""
    repository: str
    tag: str
    public: bool
    delete_others: bool


class _Plan(NamedTuple):
    head: str | None
    """The commit that the plan was made on, or None where the repository is yet to be made."""
    upload: list[str]
    delete: list[str]
    keep: list[str]
    """The files that someone added on the Hub."""
    is_tagged: bool = False


def check_names(repository: str, tag: str) -> None:
    if not _REPOSITORY.fullmatch(repository):
        raise RecipeDataError(f"{repository!r} is not a repository's name. Give OWNER/NAME.")
    if not _VERSION.fullmatch(tag):
        raise RecipeDataError(f"{tag!r} is not a version. Give one such as v1.0.0 or v2.0.0-rc1.")


def publish(
    folder: Path,
    repository: str,
    tag: str,
    configs: Collection[str],
    *,
    dry_run: bool = False,
    delete_others: bool = False,
) -> str:
    """A release with text goes to a private repository, and one without to a public one.

    Each step looks first at what the Hub has, so after a dropped connection a second run goes on
    from where the first stopped. It deletes the tables' files that the release lacks: those of the
    built-in `configs`, and any that an earlier version had. Others stay, unless `delete_others`.
    """
    manifest = Release(folder, exact=True).manifest
    files, public = [*manifest.files, MANIFEST], manifest.withheld is not None
    ours = {*configs, *manifest.configs}
    request = _Request(folder, files, ours, repository, tag, public, delete_others)
    audience = "public, without text" if public else "private"
    what = f"{manifest.corpus} as {repository} {tag} ({audience})"
    if (token := get_token()) is None:
        if dry_run:
            unasked = "You are not signed in, so the repository and its tags were not checked."
            return f"{_account(f'Would publish {what}', _Plan(None, files, [], []))}\n{unasked}"
        raise RecipeDataError("You are not signed in. Run `hf auth login`, or set HF_TOKEN.")

    hub = HfApi(token=token)
    with _hub_errors(token):
        plan = _plan(hub, request)
        if plan.is_tagged:
            return f"Already published: {what}. Nothing was changed."
        if dry_run:
            return _account(f"Would publish {what}", plan)
        if plan.head is None:
            hub.create_repo(repository, repo_type="dataset", private=not public, exist_ok=True)
            # Someone else may have just made it, and made it public.
            plan = _plan(hub, request)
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


def _plan(hub: HfApi, request: _Request) -> _Plan:
    folder, files, _, repository, tag, public, _ = request
    try:
        info = hub.dataset_info(repository)
    except RepositoryNotFoundError:
        return _Plan(None, files, [], [])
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
    tags = hub.list_repo_refs(repository, repo_type="dataset").tags
    is_tagged = tag in (ref.name for ref in tags)
    tree = hub.list_repo_tree(
        repository, recursive=True, revision=tag if is_tagged else info.sha, repo_type="dataset"
    )
    there = {entry.path: entry for entry in tree if isinstance(entry, RepoFile)}
    upload = [name for name in files if name not in there or _differs(folder / name, there[name])]
    others = sorted(there.keys() - {*files, _THE_HUBS})
    if MANIFEST in there and any(map(_SHARD.fullmatch, others)):
        commits = dict.fromkeys([info.sha, *(ref.target_commit for ref in tags)])
        request = request._replace(configs=request.configs | _published(hub, repository, commits))
    delete, keep = _others(others, MANIFEST in there, request)
    if is_tagged and (upload or delete):
        raise RecipeDataError(
            f"{repository} already has the tag {tag}, on other files. A published version never "
            "changes: give the next one. `recipedata diff` says which number to raise."
        )
    return _Plan(info.sha, upload, delete, keep, is_tagged)


def _published(hub: HfApi, repository: str, commits: Iterable[str | None]) -> set[str]:
    """The configs that the manifests at those commits list, including workspaces' own tables."""
    configs: set[str] = set()
    with tempfile.TemporaryDirectory() as cache:
        for commit in commits:
            # Someone may have tagged a commit that has no release.
            with suppress(RemoteEntryNotFoundError):
                path = hub.hf_hub_download(
                    repository, MANIFEST, repo_type="dataset", revision=commit, cache_dir=cache
                )
                configs.update(json.loads(Path(path).read_bytes())["configs"])
    return configs


def _others(names: list[str], has_release: bool, request: _Request) -> tuple[list[str], list[str]]:
    """Of the repository's files that the release lacks, those to delete and those to keep."""

    def is_ours(pattern: re.Pattern[str], name: str) -> bool:
        return bool((found := pattern.fullmatch(name)) and found[1] in request.configs)

    if not has_release and (foreign := [name for name in names if not NOTICES.fullmatch(name)]):
        raise RecipeDataError(
            f"{request.repository} holds files that are not part of a release, such as "
            f"{foreign[0]!r}. Name a new or an empty repository."
        )
    delete = [name for name in names if request.delete_others or is_ours(_SHARD, name)]
    keep = [name for name in names if name not in delete]
    if loaded := [name for name in keep if is_ours(LOADED, name)]:
        raise RecipeDataError(
            f"{request.repository} has the file {loaded[0]!r}, which would load as rows of the "
            "release. Move it to another folder there, or add --delete-others."
        )
    return delete, keep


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
    actions = {"upload": plan.upload, "delete": plan.delete, "keep": plan.keep}
    lines = (f"  {action} {plain(name)}" for action, names in actions.items() for name in names)
    return "\n".join([heading, *lines])
