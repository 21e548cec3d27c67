"""What `prepare` refuses before any work on recipes starts."""

import re
from contextlib import suppress
from pathlib import Path

from recipedata.dataset.inputs import exclusion_list, own_scripts, review_sheet
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.ledger import LEDGER
from recipedata.engine.pipeline import Workspace
from recipedata.errors import RecipeDataError
from recipedata.files.delimited import NoHeaderError
from recipedata.files.streams import Source
from recipedata.food.lexicon.entries import read_entries

_SHEETS = (".csv", ".tsv", ".txt", ".ods", ".xls", ".xlsx", ".numbers")
#: What git, desktops and open spreadsheets leave in any folder.
_LITTER = re.compile(r"(.*/)?(\.|~\$|Thumbs\.db$|desktop\.ini$)")


def check(workspace: Workspace[Settings]) -> None:
    if workspace.settings.enabled_diets:
        lexicon_of(workspace)  # Loading it refuses a ban that it does not know.
    root, corpora = workspace.root, workspace.settings.corpora
    read = {review_sheet(workspace, corpus) for corpus in corpora}
    for file in _unread(root, "reviews", read):
        if not _is_exported(file, read):
            harm = "any corpus's review sheet, so its verdicts would be ignored"
            raise _ignored(file, read, root, harm)
    read = {exclusion_list(workspace, corpus) for corpus in corpora}
    for file in (*_unread(root, "exclusions", read), *_named_like(root, "exclusions")):
        harm = "any corpus's list of recipes to exclude, so they would be released"
        raise _ignored(file, read, root, harm)
    overrides = workspace.overrides
    for file in _named_like(root, "overrides"):
        # A workbook may be the original of an overrides.csv that has rows.
        if file.name != overrides.name and not (overrides.exists() and read_entries(overrides)):
            raise _ignored(file, {overrides}, root, "read, so its corrections would be ignored")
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


def _unread(root: Path, folder: str, read: set[Path]) -> list[Path]:
    files = {file for file in (root / folder).rglob("*") if file.is_file()} - read
    return sorted(file for file in files if not _LITTER.match(file.relative_to(root).as_posix()))


def _named_like(root: Path, stem: str) -> list[Path]:
    files = (file for file in root.iterdir() if file.name.lower().startswith(f"{stem}."))
    return sorted(file for file in files if file.suffix.lower() in _SHEETS)


def _ignored(file: Path, read: set[Path], root: Path, harm: str) -> RecipeDataError:
    names = " or ".join(sorted(one.relative_to(root).as_posix() for one in read))
    return RecipeDataError(
        f"{file.relative_to(root).as_posix()} is not {harm}. Save it as {names} in CSV format, or "
        "move it to another folder."
    )


def _is_exported(file: Path, read: set[Path]) -> bool:
    """Whether it is a workbook whose verdicts are all in the CSV file of its name."""
    from recipedata.dataset.pairs.review import read_verdicts
    from recipedata.files.formats import read_workbook

    export = file.with_suffix(".csv")
    if file.suffix.lower() not in (".ods", ".xls", ".xlsx") or export not in read:
        return False
    saved, typed = set(read_verdicts(export).rows() if export.exists() else ()), set()
    with suppress(RecipeDataError):
        for name, cells in read_workbook(Source(file.name, file)).items():
            content = cells.write_csv(include_header=False).encode()
            # A workbook may have other sheets beside the review's.
            with suppress(NoHeaderError):
                typed |= set(read_verdicts(Source(name, file, content=content)).rows())
        return bool(typed) and typed <= saved
    return False
