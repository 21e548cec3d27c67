"""Reads a release's examples and configs for an editor, and refuses a release that is not whole."""

from itertools import groupby
from pathlib import Path

import polars as pl
import polars.selectors as cs

from recipedata.errors import RecipeDataError, suggest
from recipedata.files import parquet
from recipedata.release.files import check_folder, files_of, scan_split
from recipedata.release.manifest import MANIFEST, read_manifest

#: For each task, the columns that a request is made from. No target is read.
_ASKED = {
    "pairs": ("pair_id", "diet", "base_title", "base_ingredients", "base_steps"),
    "critiques": ("critique_id", "action", "ingredient", "title", "ingredients", "steps"),
}


def check_task(task: str) -> None:
    if task not in _ASKED:
        raise RecipeDataError(f"There is no task {suggest(task, _ASKED)}")


def check_release(release: Path) -> None:
    check_folder(release)
    if (release / MANIFEST).exists() and read_manifest(release).withheld:
        raise RecipeDataError(
            f"{release} is a release without the source's text, which this command needs. "
            "Restore that with `recipedata fill`."
        )


def read_requests(release: Path, task: str, split: str, limit: int | None) -> pl.DataFrame:
    check_whole(release, task)
    # A release may be from before its examples had their lines.
    lines = cs.by_name("lines", "base_lines", require_all=False)
    return scan_split(release, task, split).select(*_ASKED[task], lines).slice(0, limit).collect()


def shards_of(release: Path, config: str) -> list[pl.LazyFrame]:
    """The shards that the build had: the files with one number, over all splits."""

    def number(file: Path) -> str:
        return file.stem.partition("-")[2]

    check_whole(release, config)
    if not (files := sorted(files_of(release, config), key=number)):
        raise RecipeDataError(f"{release} has no {config}, which this editor needs.")
    return [parquet.scan(list(some)) for _, some in groupby(files, key=number)]


def check_whole(release: Path, config: str) -> None:
    """With one of a config's files missing, an editor would silently answer otherwise."""
    listed = read_manifest(release).files if (release / MANIFEST).exists() else {}
    for name in listed:
        if name.startswith(f"{config}/") and not (release / name).is_file():
            raise RecipeDataError(f"{release} lacks {name}. Download or build the release again.")
