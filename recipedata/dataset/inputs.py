"""The user's files from which a corpus of recipes is built."""

from pathlib import Path

from recipedata.dataset.settings.build import Settings
from recipedata.dataset.settings.corpora import Part
from recipedata.dataset.sources.files import Listing, list_corpus, locate
from recipedata.engine.pipeline import Workspace
from recipedata.engine.releasing.revisions import kept_from_revision
from recipedata.errors import RecipeDataError
from recipedata.release import Release
from recipedata.release.manifest import holds_manifest, read_manifest

_PINNED = ("recipes", "pairs", "critiques", "requests", "minimal_edits")


def input_files(workspace: Workspace[Settings], corpus: str) -> dict[str, list[Path]]:
    published = published_pairs(workspace, corpus)
    pinned = pinned_release(workspace, corpus)
    own = (workspace.root / "stages").rglob("[!.]*")
    return {
        "excluded": _if_there(exclusion_list(workspace, corpus)),
        "outside": [file for one in outside_tests(workspace).values() for file in one.files],
        "pinned": [file for name in _PINNED for file in pinned.files(name)] if pinned else [],
        "published": [published[0]] if published else [],
        "recipes": [file for _, files in source_files(workspace, corpus) for file in files],
        "reviews": _if_there(review_sheet(workspace, corpus)),
        "stages": _if_there(
            *sorted(file for file in own if "__pycache__" not in file.parts),
            *(workspace.suite(script.stem) for script in own_scripts(workspace)),
        ),
    }


def _if_there(*files: Path) -> list[Path]:
    return list(filter(Path.is_file, files))


def source_files(workspace: Workspace[Settings], corpus: str) -> list[tuple[Part, list[Path]]]:
    parts = workspace.settings.corpora[corpus].parts
    return [(part, locate(list(map(workspace.resolve, part.settings.paths)))) for part in parts]


def review_sheet(workspace: Workspace[Settings], corpus: str) -> Path:
    return workspace.root / "reviews" / f"{corpus}.csv"


def exclusion_list(workspace: Workspace[Settings], corpus: str) -> Path:
    return workspace.root / "exclusions" / f"{corpus}.csv"


def own_scripts(workspace: Workspace[Settings]) -> list[Path]:
    return sorted((workspace.root / "stages").glob("[!._]*.py"))


def published_pairs(workspace: Workspace[Settings], corpus: str) -> tuple[Path, Part] | None:
    """The file, and the source whose ids it has."""
    for part in workspace.settings.corpora[corpus].parts:
        if (path := part.settings.pairs) is None:
            continue
        if workspace.resolve(path).is_file():
            return workspace.resolve(path), part
        raise RecipeDataError(
            f"corpora.{corpus}.pairs names {path}, which is not a file. "
            "`recipedata fetch recipepairs --pairs` downloads the published pairs."
        )
    return None


def outside_tests(workspace: Workspace[Settings]) -> dict[str, Listing]:
    listings = {}
    for name, entry in workspace.settings.splits.outside_tests.items():
        paths = list(map(workspace.resolve, entry.paths))
        if absent := [path for path in paths if not path.exists()]:
            raise RecipeDataError(f"splits.outside_tests.{name}: {absent[0]} does not exist.")
        listings[name] = outside_files(paths)
    return listings


def outside_files(paths: list[Path]) -> Listing:
    """The files of an outside corpus. Of another release, only the recipes count."""
    found = (Release(path).files("recipes") if is_release(path) else [path] for path in paths)
    return list_corpus([path for some in found for path in some])


def is_release(folder: Path) -> bool:
    """Whether the folder is a release of recipes, whole or not."""
    return holds_manifest(folder) and "recipes" in read_manifest(folder).configs


def pinned_release(workspace: Workspace[Settings], corpus: str) -> Release | None:
    """The earlier release whose evaluation recipes are kept, if there is one."""
    if (name := workspace.settings.splits.pinned.get(corpus)) is None:
        return None
    folder = workspace.resolve(name)
    if not (found := folder if folder.is_dir() else kept_from_revision(workspace, name, corpus)):
        raise RecipeDataError(
            f"splits.pinned names {name}, which is neither a folder nor a git revision. "
            f"Give a tag or a commit, or a copy of an earlier release/{corpus}."
        )
    release = Release(found) if Release.is_in(found) else None
    for config in ("pairs", "recipes"):
        if release is None or not release.files(config):
            raise RecipeDataError(
                f"splits.pinned names {name}, which has no {config}/*.parquet. "
                f"Give a copy of an earlier release/{corpus}."
            )
    return release and release.require_text()
