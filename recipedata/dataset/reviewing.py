"""Keeps a workspace's review sheet."""

from pathlib import Path

from recipedata.dataset.inputs import review_sheet
from recipedata.dataset.pairs.review import as_csv, read_reviews, sample_sheet
from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file


def extend_sheet(workspace: Workspace[Settings], corpus: str, size: int) -> tuple[Path, int]:
    """Fills the sheet up to `size` pairs, and says where it is and how many were added."""
    path = review_sheet(workspace, corpus)
    sample = sample_sheet(workspace.scan(corpus, "pairs"), size, workspace.settings.seed)
    if sample.is_empty():
        raise RecipeDataError(f"{corpus} has no pairs to review.")
    sheet = read_reviews(path) if path.exists() else None
    listed = {row.cells["pair_id"].lower() for row in (sheet.rows if sheet else ())} - {""}
    fresh = sample.filter(~sample["pair_id"].is_in(listed))
    fresh = fresh.head(max(size - len(listed), 0))
    if not fresh.is_empty():
        replace_file(path, as_csv(fresh, sheet))
    return path, len(fresh)
