"""What a build depends on, to be recorded in its manifest and compared later."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from recipedata.errors import RecipeDataError
from recipedata.files.hashes import sha256
from recipedata.release.manifest import Manifest, Provenance, verify
from recipedata.workspace import Workspace
from recipedata.workspace.fingerprints import code_hashes, input_checksums
from recipedata.workspace.howto import HowToWorkspace
from recipedata.workspace.shipped import PACKAGE


def as_built(workspace: Workspace, corpus: str, tables: Iterable[str]) -> Provenance:
    """With the hashes that `prepare` took, so that an edit during a long build makes it stale."""

    def recorded(folder: Path) -> dict[str, Any]:
        return {file.name: json.loads(file.read_bytes()) for file in sorted(folder.iterdir())}

    hashes = workspace.fingerprints
    code, inputs = recorded(hashes / "code"), recorded(hashes / "inputs" / corpus)
    return _provenance(workspace, corpus, tables, code, inputs)


def fresh_release(workspace: Workspace, corpus: str) -> Path:
    """The corpus's release, if it is whole and is what `dvc repro` would build today."""
    folder = workspace.release(corpus)
    if not folder.is_dir():
        problem = f"{corpus} has no release yet. Run `dvc repro` or `dvc pull`."
    elif changed := _changed_since(verify(folder).built_from, workspace, corpus):
        problem = (
            f"The release of {corpus} is stale. Since it was built, these have changed: "
            f"{', '.join(changed)}. Run `dvc repro`."
        )
    else:
        # A failure's record outlives its cause where DVC restores the stage from its cache.
        return folder
    if (failure := workspace.failure(corpus)).exists():
        stage = json.loads(failure.read_bytes())["stage"]
        problem = (
            f"The last build of {corpus} failed at `{stage}`. `recipedata report {corpus}` says "
            "why. Correct that, and run `dvc repro`."
        )
    raise RecipeDataError(problem)


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The `old` and `new` value of each leaf that differs, by its dotted name."""
    before, after = dict(_leaves(old)), dict(_leaves(new))
    return {
        name: {"old": before.get(name), "new": after.get(name)}
        for name in before | after
        if before.get(name) != after.get(name)
    }


def reading_options(manifest: Manifest) -> dict[str, Any]:
    """How the corpus's files were read: its entry in `params.yaml`, less the paths."""
    return dict(manifest.built_from.settings.get("corpus", {}))


def _changed_since(built: Provenance, workspace: Workspace, corpus: str) -> list[str]:
    inputs = input_checksums(workspace, corpus)
    today = _provenance(workspace, corpus, built.suites, code_hashes(workspace), inputs)
    return list(differences(built.model_dump(), today.model_dump()))


def _provenance(
    workspace: Workspace,
    corpus: str,
    tables: Iterable[str],
    code: Mapping[str, str],
    inputs: Mapping[str, Any],
) -> Provenance:
    lexicon = sorted((PACKAGE / "ingredients" / "lexicon").glob("*.csv"))
    overrides = workspace.top / "overrides.csv"
    return Provenance(
        recipedata=version("recipedata"),
        settings=_settings(workspace, corpus),
        inputs=dict(inputs),
        overrides=sha256(overrides) if overrides.is_file() else None,
        lexicon=hashlib.sha256("".join(map(sha256, lexicon)).encode()).hexdigest(),
        suites={table: sha256(workspace.suite(table)) for table in sorted(set(tables))},
        code=dict(code),
    )


def _settings(workspace: Workspace, corpus: str) -> dict[str, Any]:
    """Paths are left out: they differ between machines, and `inputs` says what they held."""
    entry = workspace.corpora[corpus]
    if isinstance(workspace, HowToWorkspace):
        shared = workspace.params.model_dump(mode="json", exclude={"corpora", "language"})
    else:
        shared = workspace.settings.model_dump(
            mode="json", exclude={"corpora": True, "splits": {"pinned"}}
        )
    own = entry.model_dump(mode="json", exclude={"path", "pairs"}, exclude_defaults=True)
    return {"corpus": own, **shared}


def _leaves(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            # In `columns`, a null says "ignore this field", which is not the same as no entry.
            yield f"{prefix}{name}", "null" if value is None else value
