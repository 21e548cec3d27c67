"""Reads the release that models are trained on."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.models.extra import require_extra
from recipedata.models.settings import ModelSettings
from recipedata.release.manifest import MANIFEST, Manifest, read_manifest


def release_of(workspace: Workspace[ModelSettings], corpus: str) -> Path:
    return workspace.source_paths(corpus)[0]


def trainable_manifest(release: Path) -> Manifest:
    if not release.is_dir():
        raise RecipeDataError(
            f"There is no release in {release}. Build it with `dvc repro`, fetch it with "
            "`dvc pull`, or give its folder with `recipedata train --release`."
        )
    manifest = read_manifest(release)
    if "recipes" not in manifest.configs:
        raise RecipeDataError(f"{release} has no recipes to train on. Give a release of recipes.")
    if manifest.withheld:
        raise RecipeDataError(f"{release} has no text. Restore that with `recipedata fill`.")
    return manifest


def input_files(workspace: Workspace[ModelSettings], corpus: str) -> dict[str, list[Path]]:
    """`encode` depends on the rows alone, so a release with only a new card trains nothing."""
    release = release_of(workspace, corpus)
    trainable_manifest(release)
    return {"release": sorted(release.glob("*/*.parquet")), "manifest": [release / MANIFEST]}


def check(workspace: Workspace[ModelSettings]) -> None:
    if not workspace.settings.corpora:
        raise RecipeDataError(
            "models/params.yaml names no corpus. `recipedata train CORPUS` enters one."
        )
    require_extra()


def files_of(release: Path, config: str, splits: Sequence[str] = ("*",)) -> list[Path]:
    """A release has no file for a config or a split without rows."""
    return [f for split in splits for f in sorted((release / config).glob(f"{split}-*.parquet"))]


def read(release: Path, config: str, splits: Sequence[str], *columns: str) -> pl.DataFrame:
    """Without columns, all of them. With no rows, the columns are of strings."""
    if not (files := files_of(release, config, splits)):
        return pl.DataFrame(schema=dict.fromkeys(columns, pl.String))
    return parquet.scan(files).select(columns or pl.all()).collect()
