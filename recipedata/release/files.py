"""Finds a release's Parquet files, for all that predicts, scores, exports or trains from one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet


def check_folder(release: Path) -> None:
    if not any((release / name).is_dir() for name in ("recipes", "pairs", "critiques")):
        raise RecipeDataError(
            f"{release} is not a release of recipes. Give the folder that holds README.md and a "
            "folder for each config, such as release/<corpus>."
        )


def files_by_split(release: Path, config: str) -> dict[str, list[Path]]:
    """A release has no file for a config or a split without rows."""
    files: dict[str, list[Path]] = {}
    for file in sorted((release / config).glob("*.parquet")):
        files.setdefault(file.name.partition("-")[0], []).append(file)
    return files


def files_of(release: Path, config: str, splits: Sequence[str] | None = None) -> list[Path]:
    """Without `splits`, those of every split."""
    files = files_by_split(release, config)
    return [file for split in splits or files for file in files.get(split, ())]


def scan_split(release: Path, config: str, split: str) -> pl.LazyFrame:
    """A split that the user has named, and so must exist."""
    if split not in (files := files_by_split(release, config)):
        advice = f"Its splits are: {', '.join(files)}." if files else "Its card says why."
        raise RecipeDataError(f"{release} has no {split!r} split of {config}. {advice}")
    return parquet.scan(files[split])


def read(release: Path, config: str, splits: Sequence[str] | None, *columns: str) -> pl.DataFrame:
    """Without columns, all of them. With no rows, the columns are of strings."""
    if not (files := files_of(release, config, splits)):
        return pl.DataFrame(schema=dict.fromkeys(columns, pl.String))
    with reading(release / config):
        return parquet.scan(files).select(columns or pl.all()).collect()


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Tables are read lazily, so a damaged file may show only when its rows are used."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        cause = re.split("[;\n]", str(error))[0]
        advice = (
            "If this is a release without the source's text, restore that with `recipedata fill`."
            if isinstance(error, pl.exceptions.ColumnNotFoundError)
            else "Check it with `recipedata verify`. Download or build the release again."
        )
        raise RecipeDataError(f"{folder} cannot be read: {cause}. {advice}") from error
