"""What a release was built from, and whether that is still so."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from recipedata.engine.fingerprints import Fingerprint, differences, fingerprints
from recipedata.engine.pipeline import Workspace
from recipedata.engine.summary import Failure, read_record
from recipedata.errors import RecipeDataError
from recipedata.files.hashes import sha256_of_text, sha256_of_texts
from recipedata.release import Release
from recipedata.release.manifest import Provenance

#: What a release gives in place of an input file's name that is private.
WITHHELD = "withheld"


def provenance(
    workspace: Workspace[Any],
    fingerprint: Fingerprint,
    tables: Collection[str],
    private: Collection[str],
) -> Provenance:
    """From the last stage's fingerprint, with the suites of the `tables` that were checked.

    The input files whose SHA-256 is in `private` lose their names.
    """
    inputs = {
        role: [file | {"file": WITHHELD} if file["sha256"] in private else file for file in files]
        for role, files in fingerprint["inputs"].items()
    }
    files = workspace.pipeline.load_release().lexicon
    suites = {
        name: found or "missing" for name, found in fingerprint["suites"].items() if name in tables
    }
    lexicon = sha256_of_texts(map(sha256_of_text, files)) if files else None
    ours = {"inputs": inputs, "suites": suites, "lexicon": lexicon}
    return Provenance.model_validate(fingerprint | ours)


def fresh_release(workspace: Workspace[Any], corpus: str) -> Path:
    """The corpus's release, if it is whole and is what `dvc repro` would build today."""
    folder = workspace.release(corpus)
    if not folder.is_dir():
        problem = f"{corpus} has no release yet. Run `dvc repro` or `dvc pull`."
    elif changed := _changed_since(
        Release(folder, exact=True).manifest.built_from, workspace, corpus
    ):
        problem = (
            f"The release of {corpus} is stale. Since it was built, these have changed: "
            f"{', '.join(changed)}. Run `dvc repro`."
        )
    else:
        # A failure's record outlives its cause where DVC restores the stage from its cache.
        return folder
    if failure := read_record(workspace.failure(corpus), Failure):
        problem = (
            f"The last build of {corpus} failed at `{failure.stage}`. `recipedata report {corpus}` "
            "says why. Correct that, and run `dvc repro`."
        )
    raise RecipeDataError(problem)


def _changed_since(built: Provenance, workspace: Workspace[Any], corpus: str) -> list[str]:
    private = {
        f["sha256"] for files in built.inputs.values() for f in files if f["file"] == WITHHELD
    }
    fingerprint = fingerprints(workspace, corpus)[workspace.last_stage]
    today = provenance(workspace, fingerprint, built.suites, private)
    return list(differences(built.model_dump(), today.model_dump()))
