"""The user's files from which a corpus of recipes is built."""

from pathlib import Path

from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.settings.recipes import Settings
from recipedata.sources.files import locate


def input_files(workspace: Workspace[Settings], corpus: str) -> dict[str, list[Path]]:
    sheet, published = review_sheet(workspace, corpus), published_pairs(workspace, corpus)
    return {
        "pinned": pinned_pairs(workspace, corpus),
        "published": [published] if published else [],
        "recipes": locate(workspace.source_paths(corpus)),
        "reviews": [sheet] if sheet.exists() else [],
    }


def review_sheet(workspace: Workspace[Settings], corpus: str) -> Path:
    return workspace.root / "reviews" / f"{corpus}.csv"


def published_pairs(workspace: Workspace[Settings], corpus: str) -> Path | None:
    if (path := workspace.settings.corpora[corpus].pairs) is None:
        return None
    if workspace.resolve(path).is_file():
        return workspace.resolve(path)
    raise RecipeDataError(
        f"corpora.{corpus}.pairs names {path}, which is not a file. "
        "`recipedata fetch recipepairs --pairs` downloads the published pairs."
    )


def pinned_pairs(workspace: Workspace[Settings], corpus: str) -> list[Path]:
    """The pairs of the earlier release whose evaluation recipes are kept, if there is one."""
    if (release := workspace.settings.splits.pinned.get(corpus)) is None:
        return []
    if files := sorted((workspace.resolve(release) / "pairs").glob("*.parquet")):
        return files
    raise RecipeDataError(
        f"splits.pinned names {release}, which has no pairs/*.parquet. "
        f"Give a copy of an earlier release/{corpus}."
    )
