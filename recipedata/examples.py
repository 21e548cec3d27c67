"""Reads a release's examples and configs for an editor, and refuses a release that is not whole."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import polars as pl
import polars.selectors as cs

from recipedata.errors import RecipeDataError, suggest
from recipedata.files import parquet
from recipedata.release.manifest import MANIFEST, read_manifest
from recipedata.schemas.released import CONFIGS

#: For each task, the columns that a request is made from. No target is read.
_ASKED = {
    "pairs": ("pair_id", "diet", "base_title", "base_ingredients", "base_steps"),
    "critiques": ("critique_id", "action", "ingredient", "title", "ingredients", "steps"),
}


def check_task(task: str) -> None:
    if task not in _ASKED:
        raise RecipeDataError(f"There is no task {suggest(task, _ASKED)}")


def check_release(release: Path) -> None:
    if not any((release / config.name).is_dir() for config in CONFIGS):
        raise RecipeDataError(
            f"{release} is not a release of recipes. Give the folder that holds README.md and a "
            "folder for each config, such as release/<corpus>."
        )
    if (release / MANIFEST).exists() and read_manifest(release).withheld:
        raise RecipeDataError(
            f"{release} is a release without the source's text, which an editor needs. "
            "Restore that with `recipedata fill`."
        )


def read_requests(release: Path, task: str, split: str, limit: int | None) -> pl.DataFrame:
    if split not in (files := files_by_split(release, task)):
        advice = f"Its splits are: {', '.join(files)}." if files else "Its card says why."
        raise RecipeDataError(f"{release} has no {split!r} split of {task}. {advice}")
    # A release may be from before its examples had their lines.
    lines = cs.by_name("lines", "base_lines", require_all=False)
    return parquet.scan(files[split]).select(*_ASKED[task], lines).slice(0, limit).collect()


def files_by_split(release: Path, config: str) -> dict[str, list[Path]]:
    groups = groupby(_files(release, config), key=lambda file: file.name.partition("-")[0])
    return {split: list(files) for split, files in groups}


def shards_of(release: Path, config: str) -> list[pl.LazyFrame]:
    """The shards that the build had: the files with one number, over all splits."""

    def number(file: Path) -> str:
        return file.stem.partition("-")[2]

    if not (files := sorted(_files(release, config), key=number)):
        raise RecipeDataError(f"{release} has no {config}, which this editor needs.")
    return [parquet.scan(list(some)) for _, some in groupby(files, key=number)]


def _files(release: Path, config: str) -> list[Path]:
    """A config's files. With one missing, an editor would silently answer otherwise."""
    listed = read_manifest(release).files if (release / MANIFEST).exists() else {}
    for name in listed:
        if name.startswith(f"{config}/") and not (release / name).is_file():
            raise RecipeDataError(f"{release} lacks {name}. Download or build the release again.")
    return sorted((release / config).glob("*.parquet"))


@contextmanager
def reading(release: Path) -> Iterator[None]:
    """Tables are read lazily, so a damaged file may show only while the editor runs."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        cause = re.split("[;\n]", str(error))[0]
        raise RecipeDataError(
            f"{release} cannot be read: {cause}. Check it with `recipedata verify`."
        ) from error
