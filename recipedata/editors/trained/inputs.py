"""Reads the release that models are trained on."""

from pathlib import Path

from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.settings import FineTunedDesign, ModelSettings
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.release import Release
from recipedata.release.manifest import MANIFEST


def release_of(workspace: Workspace[ModelSettings], corpus: str) -> Release:
    return open_trainable(workspace.source_paths(corpus)[0])


def open_trainable(folder: Path) -> Release:
    """Opens a release that has a manifest and recipes with their text."""
    if not folder.is_dir():
        raise RecipeDataError(
            f"There is no release in {folder}. Build it with `dvc repro`, fetch it with "
            "`dvc pull`, or give its folder with `recipedata train --release`."
        )
    if "recipes" not in (release := Release(folder)).manifest.configs:
        raise RecipeDataError(f"{folder} has no recipes to train on. Give a release of recipes.")
    return release.require_text()


def input_files(workspace: Workspace[ModelSettings], corpus: str) -> dict[str, list[Path]]:
    """The files that the stages hash. The release's card is left out, as no model reads it."""
    release = release_of(workspace, corpus)
    designs = workspace.settings.designs(corpus)
    bases = {base_of(workspace, d) for d in designs if isinstance(d, FineTunedDesign)}
    return {
        "release": [file for config in release.configs for file in release.files(config)],
        "manifest": [release.folder / MANIFEST],
        "bases": [file for base in sorted(bases) for file in base_files(base)],
    }


def base_of(workspace: Workspace[ModelSettings], design: FineTunedDesign) -> str:
    """The base model's folder if there is one, and else its name on the Hub."""
    folder = workspace.resolve(design.base)
    return str(folder) if folder.is_dir() else design.base


def base_files(base: str) -> list[Path]:
    """The files in a base model's folder. A model on the Hub has none."""
    folder = Path(base)
    return sorted(filter(Path.is_file, folder.glob("[!.]*"))) if folder.is_absolute() else []


def check(workspace: Workspace[ModelSettings]) -> None:
    if not workspace.settings.corpora:
        raise RecipeDataError(
            "models/params.yaml names no corpus. `recipedata train CORPUS` enters one."
        )
    require_extra()
