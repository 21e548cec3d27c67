"""Runs an editor on a release's pairs or critiques, and writes its predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl
import polars.selectors as cs

from recipedata.editors.language.editor import LanguageEditor, is_language_model, language_editor
from recipedata.editors.language.prompt import as_written
from recipedata.editors.registry import BASELINES, Corpus
from recipedata.editors.trained.folder import load_editor
from recipedata.errors import RecipeDataError, suggest
from recipedata.files.atomic import replace_file
from recipedata.food.lexicon import Lexicon, built_in_lexicon
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.request import Editor, predict
from recipedata.release import Release
from recipedata.scoring.predictions import check_task

#: For each task, the columns that a request is made from. No target is read.
_ASKED = {
    "pairs": ("pair_id", "diet", "base_title", "base_ingredients", "base_steps"),
    "critiques": ("critique_id", "action", "ingredient", "title", "ingredients", "steps"),
}


@dataclass(frozen=True)
class Options:
    """What `--set`, `--server` and `--prompt` say of an editor."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    server: str | None = None
    prompt: Path | None = None


def write_predictions(
    release: Path,
    editor: str,
    task: str,
    out: Path,
    *,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
    options: Options | None = None,
) -> int:
    """Writes JSON Lines for the split, or for its first `limit` examples. Returns how many."""
    _check_out(out, Release(release))
    predictions = predictions_of(
        release, editor, task, split=split, limit=limit, lexicon=lexicon, options=options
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
    options: Options | None = None,
) -> pl.DataFrame:
    """A language model's predictions are its answers' `text`, as it wrote them."""
    check_task(task)
    if limit is not None and limit < 1:
        raise RecipeDataError(f"The limit is {limit}. Give 1 or more.")
    opened = Release(release).require_text()
    corpus = Corpus(opened.shards, lexicon or built_in_lexicon())
    with opened.reading():
        # A release may be from before its examples had their lines.
        lines = cs.by_name("lines", "base_lines", require_all=False)
        examples = opened.scan(task, split).select(*_ASKED[task], lines).slice(0, limit).collect()
        if isinstance(editor, str):
            editor = find_editor(editor, task, corpus, options or Options())
        if isinstance(editor, LanguageEditor):
            texts = editor.answers(list(map(as_written, examples.iter_rows(named=True))))
            return examples.select(cs.ends_with("_id"), text=pl.Series(texts, dtype=pl.String))
        if task == "pairs":
            _check_diets(examples["diet"], corpus.lexicon)
        return predict(editor, examples)


def find_editor(name: str, task: str, corpus: Corpus, options: Options) -> Editor:
    """The editor that `--editor` names, ready for the task."""
    if name not in BASELINES or options.server:
        if not (options.server or is_language_model(name) or Path(name).exists()):
            raise RecipeDataError(
                f"There is no editor {suggest(name, BASELINES)} Or give a model's folder, or a "
                "Hugging Face model as OWNER/NAME."
            )
        return find_model(name, corpus.lexicon, options)
    if options != Options():
        raise RecipeDataError(
            f"--set and --prompt are for a trained model or a language model. The {name} baseline "
            "has no settings."
        )
    if task not in BASELINES[name]:
        able = ", ".join(other for other, tasks in BASELINES.items() if task in tasks)
        raise RecipeDataError(f"The {name} baseline does not edit {task}. These do: {able}.")
    return BASELINES[name][task](corpus)


def find_model(name: str, lexicon: Lexicon | None, options: Options) -> Editor:
    """A language model, or a folder that `recipedata train` wrote."""
    if options.server or is_language_model(name):
        return language_editor(name, options.server, options.prompt, options.settings)
    if options.prompt:
        raise RecipeDataError(f"--prompt is for a language model, and {name} is not one.")
    return load_editor(name, lexicon=lexicon, **options.settings)


def _check_out(out: Path, release: Release) -> None:
    """Runs before the editor, so that no work is lost to a path that cannot be written."""
    if out.exists() and not out.is_file():
        what = "a folder" if out.is_dir() else "not a regular file"
        raise RecipeDataError(f"{out} is {what}. Give --out a file, such as predictions.jsonl.")
    release.refuse_inside(out)
    if not (above := next(p for p in out.resolve().parents if p.exists())).is_dir():
        raise RecipeDataError(f"{out} cannot be written, as {above} is not a folder.")


def _check_diets(diets: pl.Series, lexicon: Lexicon) -> None:
    if lacking := sorted(set(diets) - {*lexicon.diets, *SOFT_DIETS}):
        raise RecipeDataError(
            f"The pairs ask for {', '.join(lacking)}, and this lexicon has no such diet. Run the "
            "command inside a workspace whose params.yaml enables it under further_diets."
        )
