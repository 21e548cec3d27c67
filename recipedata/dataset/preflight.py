"""What `prepare` refuses before any work on recipes starts."""

import re
from pathlib import Path

from recipedata.dataset.inputs import exclusion_list, own_scripts, review_sheet
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.ledger import LEDGER
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError

_SHEETS = (".csv", ".tsv", ".ods", ".xls", ".xlsx", ".numbers")


def check(workspace: Workspace[Settings]) -> None:
    if workspace.settings.enabled_diets:
        lexicon_of(workspace)  # Loading it refuses a ban that it does not know.
    read = {review_sheet(workspace, corpus) for corpus in workspace.settings.corpora}
    for sheet in _unread(workspace.root / "reviews", read):
        if not _is_exported(sheet, read):
            raise _ignored(sheet, read, "review sheet, so its verdicts would be ignored")
    read = {exclusion_list(workspace, corpus) for corpus in workspace.settings.corpora}
    for sheet in _unread(workspace.root / "exclusions", read):
        raise _ignored(sheet, read, "list of recipes to exclude, so they would be released")
    for script in own_scripts(workspace):
        _check_script(script.stem, workspace)


def _check_script(name: str, workspace: Workspace[Settings]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in (*workspace.tables, LEDGER.name):
        problem = "needs a name in lower-case letters, digits and _ that no table of recipedata has"
    elif not workspace.suite(name).is_file():
        problem = f"needs a suite of checks, in expectations/{name}.json"
    else:
        return
    raise RecipeDataError(
        f"stages/{name}.py makes a table of the release, so it {problem}. If it is another kind "
        "of script, move it to another folder."
    )


def _unread(folder: Path, read: set[Path]) -> list[Path]:
    sheets = (file for file in folder.glob("[!.~]*") if file.suffix.lower() in _SHEETS)
    return sorted(set(sheets) - read)


def _ignored(sheet: Path, read: set[Path], harm: str) -> RecipeDataError:
    folder, names = sheet.parent.name, " or ".join(sorted(file.name for file in read))
    return RecipeDataError(
        f"{folder}/{sheet.name} is not any corpus's {harm}. Save it as {names} in CSV format, or "
        f"move it out of {folder}/."
    )


def _is_exported(sheet: Path, read: set[Path]) -> bool:
    """Whether a workbook's verdicts have been saved as the CSV file of its name."""
    from recipedata.dataset.pairs.review import read_verdicts

    export = sheet.with_suffix(".csv")
    return export in read and export.exists() and not read_verdicts(export).is_empty()
