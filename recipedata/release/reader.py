"""`Release`, through which every command opens a release."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Self

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.hashes import stamp
from recipedata.release.manifest import MANIFEST, Manifest, read_manifest, verify

_TABLES = "[!.]*/[!.]*.parquet"


class Release:
    """A release's folder, whose files have been checked against its manifest.

    Opening raises a `RecipeDataError` if a listed file is missing, if a table's file has changed,
    or if an unlisted file would load as rows. With `exact`, so does an edited card or any other
    added file but a licence or notice. Each file is hashed once in a process, until it changes.

    A folder without a manifest, such as a download of one config, is read as it is.
    Two `Release`s are equal if they were opened on the same files, unchanged.
    """

    def __init__(self, folder: str | os.PathLike[str], *, exact: bool = False) -> None:
        self.folder = Path(folder)
        self.has_manifest = (self.folder / MANIFEST).is_file()
        if self.has_manifest or exact:
            self._manifest = read_manifest(self.folder)
            verify(self.folder, self._manifest, exact=exact)
            files = [self.folder / name for name in self._manifest.files if "/" in name]
        elif not (files := list(self.folder.glob(_TABLES))):
            raise RecipeDataError(
                f"{self} is not a release. Give the folder that holds {MANIFEST} and a folder for "
                "each config, such as release/CORPUS."
            )
        self._files = sorted(file for file in files if file.suffix == ".parquet")
        self._identity = (self.folder.resolve(), *map(stamp, self._files))

    @staticmethod
    def is_in(folder: Path) -> bool:
        """Whether the folder looks like a release. Nothing is verified."""
        return (folder / MANIFEST).is_file() or any(folder.glob(_TABLES))

    def __str__(self) -> str:
        return str(self.folder)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Release) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def manifest(self) -> Manifest:
        """Raises a `RecipeDataError` if the folder has none."""
        return self._manifest if self.has_manifest else read_manifest(self.folder)

    def require_text(self) -> Self:
        """Raises a `RecipeDataError` if `recipedata strip` took the source's text out."""
        if self.has_manifest and self.manifest.withheld:
            raise RecipeDataError(
                f"{self} is a release without the source's text, which this command needs. "
                "Restore that with `recipedata fill`."
            )
        return self

    @property
    def configs(self) -> list[str]:
        """The names of the tables that have rows."""
        return list(dict.fromkeys(file.parent.name for file in self._files))

    def splits(self, config: str) -> list[str]:
        """The names of the config's splits that have rows."""
        return list(dict.fromkeys(map(_split_of, self.files(config))))

    def files(self, config: str, splits: Sequence[str] | None = None) -> list[Path]:
        """The config's Parquet files in those splits, in their order, or else in every split."""
        files = [file for file in self._files if file.parent.name == config]
        return [f for split in splits for f in files if _split_of(f) == split] if splits else files

    def scan(self, config: str, split: str | None = None) -> pl.LazyFrame:
        """The rows of one split or of all. Raises a `RecipeDataError` if there are none."""
        return parquet.scan(self._required(config, split))

    def shards(self, config: str) -> list[pl.LazyFrame]:
        """The config's rows in the build's shards: the files with one number, over all splits."""

        def number(file: Path) -> str:
            return file.stem.partition("-")[2]

        files = sorted(self._required(config), key=number)
        return [parquet.scan(list(some)) for _, some in groupby(files, key=number)]

    def read(self, config: str, splits: Sequence[str] | None, *columns: str) -> pl.DataFrame:
        """Those columns, or else all. Splits without rows give empty columns of strings."""
        if not (files := self.files(config, splits)):
            return pl.DataFrame(schema=dict.fromkeys(columns, pl.String))
        with self.reading():
            return parquet.scan(files).select(columns or pl.all()).collect()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turns polars' errors into a `RecipeDataError`, for a block that collects a `scan`."""
        try:
            yield
        except pl.exceptions.PolarsError as error:
            cause = re.split("[;\n]", str(error))[0]
            advice = "Download or build the release again."
            if isinstance(error, pl.exceptions.ColumnNotFoundError) and not self.has_manifest:
                advice = "If it lacks the source's text, restore that with `recipedata fill`."
            raise RecipeDataError(f"{self} cannot be read: {cause}. {advice}") from error

    def refuse_inside(self, output: Path) -> None:
        """Raises a `RecipeDataError` if writing to `output` would change the release."""
        if output.resolve().is_relative_to(self.folder.resolve()):
            raise RecipeDataError(f"{output} lies inside the release. Give a path outside it.")

    def _required(self, config: str, split: str | None = None) -> list[Path]:
        if files := self.files(config, None if split is None else [split]):
            return files
        wanted = config if split is None else f"{split!r} split of {config}"
        if splits := self.splits(config):
            raise RecipeDataError(f"{self} has no {wanted}. Its splits are: {', '.join(splits)}.")
        raise RecipeDataError(
            f"{self} has no {wanted}. Its configs are: {', '.join(self.configs)}. If this is the "
            "release that you meant, its card says why."
        )


def _split_of(file: Path) -> str:
    return file.stem.partition("-")[0]
