"""`Release`, through which every command opens a release."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Self

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.hashes import sha256, sha256_of_texts, stamp
from recipedata.release import format_1
from recipedata.release.manifest import MANIFEST, Manifest, read_manifest, verify

_TABLES = "[!.]*/[!.]*.parquet"
#: The format that first had a config, for those that are recent.
_ADDED_IN = {"requests": 4, "minimal_edits": 5}


class Release:
    """A release's folder, whose files have been checked against its manifest.

    Opening raises a `RecipeDataError` if a listed file is missing, if a table's file has changed,
    or if an unlisted file would load as rows. With `exact`, so does an edited card or any other
    added file but a licence or notice. Each file is hashed once in a process, until it changes.

    Rows are read as the present format has them, whichever format the files have.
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

    def sha256(self) -> str:
        """A hash of all its tables' names and bytes. The card is no part of it."""
        names = sorted(file.relative_to(self.folder).as_posix() for file in self._files)
        listed = self._manifest.files if self.has_manifest else None
        return sha256_of_texts(
            f"{listed[name].sha256 if listed else sha256(self.folder / name)}  {name}\n"
            for name in names
        )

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

    def files(self, config: str) -> list[Path]:
        """The config's Parquet files as stored. In format 1 their names may not be their splits."""
        return [file for file in self._files if file.parent.name == config]

    def splits(self, config: str) -> list[str]:
        """The names of the config's splits that have rows."""
        if config == "recipes" and self._family_splits is not None:
            return sorted(set(self._family_splits["split"]))
        return list(dict.fromkeys(map(_split_of, self.files(config))))

    def parts(self, config: str, splits: Sequence[str] | None = None) -> list[pl.LazyFrame]:
        """The rows of those splits in their order, or else of all, as a frame for each file."""
        files, chosen = self.files(config), [s for s in splits or () if s in self.splits(config)]
        if splits is None:
            return [self._rows([file]) for file in files]
        if config == "recipes" and self._family_splits is not None:
            return [self._rows([file]).filter(split=split) for split in chosen for file in files]
        return [self._rows([f]) for split in chosen for f in files if _split_of(f) == split]

    def scan(self, config: str, split: str | None = None) -> pl.LazyFrame:
        """The rows of one split or of all. Raises a `RecipeDataError` if there are none."""
        self._require(config, split)
        return pl.concat(self.parts(config, None if split is None else [split]))

    def shards(self, config: str) -> list[pl.LazyFrame]:
        """The config's rows in the build's shards: the files with one number, over all splits."""

        def number(file: Path) -> str:
            return file.stem.partition("-")[2]

        self._require(config)
        files = sorted(self.files(config), key=number)
        return [self._rows(list(some)) for _, some in groupby(files, key=number)]

    def read(self, config: str, splits: Sequence[str] | None, *columns: str) -> pl.DataFrame:
        """Those columns, or else all. Splits without rows give empty columns of strings."""
        with self.reading():
            if not (parts := self.parts(config, splits)):
                return pl.DataFrame(schema=dict.fromkeys(columns, pl.String))
            return pl.concat(parts).select(columns or pl.all()).collect()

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

    @cached_property
    def _family_splits(self) -> pl.DataFrame | None:
        """Each family's split, if the recipes are of format 1 and do not say it."""
        if not (files := self.files("recipes")):
            return None
        with self.reading():
            if not format_1.lacks_splits(recipes := parquet.scan(files)):
                return None
            used = [
                parquet.scan([file]).select(id=column, split=pl.lit(_split_of(file))).collect()
                for name, ids in format_1.RECIPE_IDS.items()
                for file in self.files(name)
                for column in ids.values()
            ]
            return format_1.family_splits(recipes, used)

    def _rows(self, files: list[Path]) -> pl.LazyFrame:
        rows, config = parquet.scan(files), files[0].parent.name
        if self._family_splits is None:
            return rows
        if config == "recipes":
            return format_1.with_splits(rows, self._family_splits)
        return format_1.with_lines(config, rows, parquet.scan(self.files("recipes")))

    def _require(self, config: str, split: str | None = None) -> None:
        if split in self.splits(config) or (split is None and config in self.configs):
            return
        if self.has_manifest and self.manifest.format < _ADDED_IN.get(config, 0):
            raise RecipeDataError(
                f"{self} was built before releases had {config}. Download a newer one, or run "
                "`recipedata upgrade` and `dvc repro` in its workspace."
            )
        wanted = config if split is None else f"{split!r} split of {config}"
        if splits := self.splits(config):
            raise RecipeDataError(f"{self} has no {wanted}. Its splits are: {', '.join(splits)}.")
        raise RecipeDataError(
            f"{self} has no {wanted}. Its configs are: {', '.join(self.configs)}. If this is the "
            "release that you meant, its card says why."
        )


def _split_of(file: Path) -> str:
    return file.stem.partition("-")[0]
