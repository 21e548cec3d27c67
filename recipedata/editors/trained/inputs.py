"""Reads the release that models are trained on."""

from pathlib import Path

from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.settings import FineTunedDesign, ModelSettings
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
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
    designs = workspace.settings.designs(corpus)
    bases = {base_of(workspace, d) for d in designs if isinstance(d, FineTunedDesign)}
    return {
        "release": sorted(release.glob("*/*.parquet")),
        "manifest": [release / MANIFEST],
        "bases": [file for base in sorted(bases) for file in base_files(base)],
    }


def base_of(workspace: Workspace[ModelSettings], design: FineTunedDesign) -> str:
    """The base model's folder if there is one, and else its name on the Hub."""
    folder = workspace.resolve(design.base)
    return str(folder) if folder.is_dir() else design.base


def base_files(base: str) -> list[Path]:
    """None for a model on the Hub."""
    folder = Path(base)
    return sorted(filter(Path.is_file, folder.glob("[!.]*"))) if folder.is_absolute() else []


def check(workspace: Workspace[ModelSettings]) -> None:
    if not workspace.settings.corpora:
        raise RecipeDataError(
            "models/params.yaml names no corpus. `recipedata train CORPUS` enters one."
        )
    require_extra()
