"""Runs an editor on a release's pairs or critiques, and writes its predictions."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.editing.interface import Editor, predict
from recipedata.errors import RecipeDataError, suggest
from recipedata.evaluation.baselines import BASELINES, Corpus
from recipedata.files import parquet
from recipedata.files.atomic import replace_file
from recipedata.ingredients.lexicon import Lexicon, built_in_lexicon
from recipedata.models.folder import load_editor
from recipedata.release.manifest import MANIFEST, read_manifest
from recipedata.schemas.released import CONFIGS

#: For each task, the columns that a request is made from. No target is read.
_ASKED = {
    "pairs": ("pair_id", "diet", "base_title", "base_ingredients", "base_steps"),
    "critiques": ("critique_id", "action", "ingredient", "title", "ingredients", "steps"),
}


def write_predictions(
    release: Path,
    editor: str,
    task: str,
    out: Path,
    *,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
    settings: Mapping[str, Any] | None = None,
) -> int:
    """Writes JSON Lines for the split, or for its first `limit` examples. Returns how many."""
    _check_out(out, release)
    predictions = predictions_of(
        release, editor, task, split=split, limit=limit, lexicon=lexicon, settings=settings
    )
    # A link stays a link, and the file that it points to is replaced.
    replace_file(out.resolve(), predictions.write_ndjson())
    return len(predictions)


def predictions_of(
    release: Path,
    editor: str | Editor,
    task: str,
    *,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
    settings: Mapping[str, Any] | None = None,
) -> pl.DataFrame:
    """`settings` replace those of a trained model that is given by its folder."""
    if task not in _ASKED:
        raise RecipeDataError(f"There is no task {suggest(task, _ASKED)}")
    if limit is not None and limit < 1:
        raise RecipeDataError(f"The limit is {limit}. Give 1 or more.")
    _check_release(release)
    corpus = Corpus(lambda config: _shards(release, config), lexicon or built_in_lexicon())
    with _reading(release):
        examples = _examples(release, task, split, limit)
        if task == "pairs":
            _check_diets(examples["diet"], corpus.lexicon)
        if isinstance(editor, str):
            editor = find_editor(editor, task, corpus, settings or {})
        return predict(editor, examples)


def find_editor(name: str, task: str, corpus: Corpus, settings: Mapping[str, Any]) -> Editor:
    """The editor that `--editor` names, ready for the task."""
    if name not in BASELINES:
        if Path(name).exists():
            return load_editor(name, lexicon=corpus.lexicon, **settings)
        raise RecipeDataError(
            f"There is no editor {suggest(name, BASELINES)} Or give a trained model's folder."
        )
    if settings:
        raise RecipeDataError(f"--set is for a trained model. The {name} baseline has no settings.")
    if task not in BASELINES[name]:
        able = ", ".join(other for other, tasks in BASELINES.items() if task in tasks)
        raise RecipeDataError(f"The {name} baseline does not edit {task}. These do: {able}.")
    return BASELINES[name][task](corpus)


def _check_release(release: Path) -> None:
    if not any((release / config.name).is_dir() for config in CONFIGS):
        raise RecipeDataError(
            f"{release} is not a release of recipes. Give the folder that holds README.md and a "
            "folder for each config, such as release/<corpus>."
        )
    if (release / MANIFEST).exists() and read_manifest(release).withheld:
        raise RecipeDataError(
            f"{release} is a release without the source's text, which an editor needs. "
            "Restore that with `recipedata fill`."
        )


def _check_out(out: Path, release: Path) -> None:
    """Runs before the editor, so that no work is lost to a path that cannot be written."""
    if out.exists() and not out.is_file():
        what = "a folder" if out.is_dir() else "not a regular file"
        raise RecipeDataError(f"{out} is {what}. Give --out a file, such as predictions.jsonl.")
    if out.resolve().is_relative_to(release.resolve()):
        raise RecipeDataError(f"{out} lies inside the release. Give --out a file outside it.")
    if not (above := next(p for p in out.resolve().parents if p.exists())).is_dir():
        raise RecipeDataError(f"{out} cannot be written, as {above} is not a folder.")


def _check_diets(diets: pl.Series, lexicon: Lexicon) -> None:
    if lacking := sorted(set(diets) - {*lexicon.diets, *SOFT_DIETS}):
        raise RecipeDataError(
            f"The pairs ask for {', '.join(lacking)}, and this lexicon has no such diet. Run the "
            "command inside a workspace whose params.yaml enables it under further_diets."
        )


def _examples(release: Path, task: str, split: str, limit: int | None) -> pl.DataFrame:
    files = _files(release, task)
    if not (chosen := [file for file in files if file.name.startswith(f"{split}-")]):
        splits = sorted({file.name.split("-")[0] for file in files})
        advice = f"Its splits are: {', '.join(splits)}." if splits else "Its card says why."
        raise RecipeDataError(f"{release} has no {split!r} split of {task}. {advice}")
    return parquet.scan(chosen).select(_ASKED[task]).slice(0, limit).collect()


def _shards(release: Path, config: str) -> list[pl.LazyFrame]:
    """The shards that the build had: the files with one number, over all splits."""

    def number(file: Path) -> str:
        return file.stem.partition("-")[2]

    if not (files := sorted(_files(release, config), key=number)):
        raise RecipeDataError(f"{release} has no {config}, which this editor needs.")
    return [parquet.scan(list(some)) for _, some in groupby(files, key=number)]


def _files(release: Path, config: str) -> list[Path]:
    """A config's files. With one missing, an editor would silently answer otherwise."""
    listed = read_manifest(release).files if (release / MANIFEST).exists() else {}
    for name in listed:
        if name.startswith(f"{config}/") and not (release / name).is_file():
            raise RecipeDataError(f"{release} lacks {name}. Download or build the release again.")
    return sorted((release / config).glob("*.parquet"))


@contextmanager
def _reading(release: Path) -> Iterator[None]:
    """Tables are read lazily, so a damaged file may show only while the editor runs."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        cause = re.split("[;\n]", str(error))[0]
        raise RecipeDataError(
            f"{release} cannot be read: {cause}. Check it with `recipedata verify`."
        ) from error
