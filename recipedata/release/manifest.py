"""`manifest.json`: what a release holds and what it was built from. It has no times or paths."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from pydantic import BaseModel, StringConstraints, ValidationError

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.hashes import sha256, stamp
from recipedata.tables.declaration import PARTITIONS
from recipedata.tables.running import in_threads

#: Raise it whenever the manifest's keys, or a release's configs, columns or splits change.
FORMAT = 5
MANIFEST = "manifest.json"
#: The notices that people add to a repository on the Hub. They are no part of a release.
NOTICES = re.compile(r"(?i)(licen[cs]e|notice|copying|citation|authors)(\.(md|txt|cff|bib))?")
#: A file that `datasets` loads as rows of the config in group 1.
LOADED = re.compile(rf"(\w+)/(?:{'|'.join(PARTITIONS)})-[^/]*\.parquet")
_RESTORE = "Restore the release with `dvc checkout`, or download it again."

# A manifest may come from a stranger, so what it names must lie inside its folder.
Name = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]
Member = Annotated[str, StringConstraints(pattern=r"^(\w[\w.-]*/)?\w[\w.-]*$")]


class File(BaseModel):
    bytes: int
    sha256: str
    rows: int | None = None


class Keys(BaseModel):
    """How two releases' rows of one config are compared."""

    key: list[str]
    partition: str | None = None
    """The column that says which split a row is in, in releases whose files do not."""
    verdicts: str | None = None
    """The column that holds a verdict, or a list of them."""
    is_listed_whole: bool | None = None
    """Whether a diff shows every changed row, and not only examples."""
    labels: list[str] | None = None
    """In a workspace's own config: the columns of text that hold none of the source's."""


class Provenance(BaseModel):
    """The settings, inputs and code that a release was built from."""

    recipedata: str
    settings: dict[str, Any]
    inputs: dict[str, list[dict[str, Any]]]
    overrides: str | None = None
    lexicon: str | None = None
    suites: dict[Name, str]
    code: dict[str, str]


class Withheld(BaseModel):
    """What `fill` needs to restore one file of a release without text."""

    columns: list[str]
    text: str
    """A hash of the columns that were taken out or masked."""


class Manifest(BaseModel):
    format: int = FORMAT
    kind: str
    corpus: Name
    built_from: Provenance
    configs: dict[Name, Keys]
    files: dict[Member, File] = {}
    withheld: dict[Member, Withheld] | None = None

    @property
    def true_format(self) -> int:
        """Manifests of format 2 say 1. They hash the code by stage, and those of 1 by package."""
        return 2 if self.format == 1 and "core" not in self.built_from.code else self.format


def seal(folder: Path, manifest: Manifest) -> Manifest:
    """Writes the manifest into the folder, with the size and hash of each file there."""
    files = dict(in_threads(lambda name: (name, _describe(folder / name)), members(folder)))
    sealed = manifest.model_copy(update={"files": files})
    text = json.dumps(sealed.model_dump(mode="json", exclude_none=True), indent=2)
    (folder / MANIFEST).write_bytes(f"{text}\n".encode())
    return sealed


def holds_manifest(folder: Path) -> bool:
    """Whether the folder's manifest.json is a release's, and not another program's."""
    return (folder / MANIFEST).is_file() and b'"built_from"' in (folder / MANIFEST).read_bytes()


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise RecipeDataError(
            f"{folder} has no {MANIFEST}. Give a release's folder, such as release/CORPUS."
        )
    try:
        content = json.loads(path.read_bytes())
        found = content.get("format") if isinstance(content, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise RecipeDataError(
                f"{path} has format {found}, and this recipedata reads up to {FORMAT}. "
                "Install a newer recipedata."
            )
        return Manifest.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise RecipeDataError(
            f"{path} is not a release's manifest: at {where!r}, {first['msg']}. {_RESTORE}"
        ) from error
    except ValueError as error:
        raise RecipeDataError(f"{path} is not valid JSON: {error}. {_RESTORE}") from error


def members(folder: Path) -> list[str]:
    """The release's files. Hidden ones belong to git, the Hub's client or the desktop."""
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = (path for path in inside if not any(part.startswith(".") for part in path.parts))
    return sorted({path.as_posix() for path in shown} - {MANIFEST})


def verify(folder: Path, manifest: Manifest, *, exact: bool) -> None:
    """Raises a `RecipeDataError` that names each missing, extra and changed file.

    Unless `exact`, an extra or changed file counts only if it is loaded as rows.
    """

    def is_extra(name: str) -> bool:
        if exact:
            return not NOTICES.fullmatch(name)
        return bool((loaded := LOADED.fullmatch(name)) and loaded[1] in manifest.configs)

    listed, found = manifest.files, members(folder)
    checked = [name for name in found if name in listed and (exact or name.endswith(".parquet"))]
    matching = in_threads(lambda name: _matches(folder / name, listed[name]), checked)
    faults = {
        "missing": [name for name in listed if name not in found],
        "extra": [name for name in found if name not in listed and is_extra(name)],
        "changed": [name for name, matches in zip(checked, matching, strict=True) if not matches],
    }
    if lines := [f"\n  {fault}: {name!r}" for fault, names in faults.items() for name in names]:
        raise RecipeDataError(f"{folder} does not match its manifest:{''.join(lines)}\n{_RESTORE}")


@lru_cache(maxsize=4096)
def _remembered_sha256(path: Path, _stamp: str | None) -> str:
    return sha256(path)


def _matches(path: Path, listed: File) -> bool:
    # The hash comes first, as a damaged file has no rows to count.
    is_same = _remembered_sha256(path, stamp(path)) == listed.sha256
    return is_same and _size(path) == (listed.bytes, listed.rows)


def _describe(path: Path) -> File:
    size, rows = _size(path)
    return File(bytes=size, sha256=sha256(path), rows=rows)


def _size(path: Path) -> tuple[int, int | None]:
    is_table = path.suffix == ".parquet"
    rows = parquet.scan([path]).select(pl.len()).collect().item() if is_table else None
    return path.stat().st_size, rows
