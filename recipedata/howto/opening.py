"""Opens the tables of a release of HowToKB."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.tables.declaration import Table


def files_of(release: Path, table: Table) -> list[Path]:
    return sorted((release / table.name).glob("*.parquet"))


def scan(release: Path, table: Table) -> pl.LazyFrame:
    if files := files_of(release, table):
        return parquet.scan(files)
    raise RecipeDataError(
        f"{release} is not a release of HowToKB. Give one such as howto/release/CORPUS, "
        "which `dvc repro howto/dvc.yaml` builds."
    )


def stamp_of(release: Path) -> tuple[int, ...]:
    """It changes when the release is built again."""
    return tuple(file.stat().st_mtime_ns for file in sorted(release.glob("*/*.parquet")))


@contextmanager
def reading(release: Path) -> Iterator[None]:
    """Turns polars' complaint about a damaged file into advice."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        raise RecipeDataError(
            f"{release} cannot be read: {str(error).splitlines()[0]}. "
            "`recipedata verify` says which of its files have changed."
        ) from error
