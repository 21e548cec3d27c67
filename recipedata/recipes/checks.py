"""What `prepare` refuses before any work on recipes starts."""

from pathlib import Path

from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.recipes.inputs import review_sheet
from recipedata.recipes.lexicon import lexicon_of
from recipedata.settings.recipes import Settings

_SHEETS = (".csv", ".tsv", ".ods", ".xls", ".xlsx", ".numbers")


def check(workspace: Workspace[Settings]) -> None:
    if workspace.settings.enabled_diets:
        lexicon_of(workspace)  # Loading it refuses a ban that it does not know.
    read = {review_sheet(workspace, corpus) for corpus in workspace.settings.corpora}
    for sheet in sorted((workspace.root / "reviews").glob("[!.~]*")):
        if sheet.suffix.lower() in _SHEETS and sheet not in read and not _is_exported(sheet, read):
            raise RecipeDataError(
                f"reviews/{sheet.name} is no corpus's review sheet, so its verdicts would be "
                f"ignored. Save it as {' or '.join(sorted(file.name for file in read))} in CSV "
                "format, or move it out of reviews/."
            )


def _is_exported(sheet: Path, read: set[Path]) -> bool:
    """Whether a workbook's verdicts have been saved as the CSV file of its name."""
    from recipedata.pairs.review import read_verdicts

    export = sheet.with_suffix(".csv")
    return export in read and export.exists() and not read_verdicts(export).is_empty()
