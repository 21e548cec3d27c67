"""Finds any editor by its name: a baseline, a trained model's folder or a language model.

`baselines` declares each baseline, and `trained.settings` each kind of model that can be trained.
They are apart so that a change to a baseline trains no model again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from recipedata.editors.answer import Editor
from recipedata.editors.baselines import BASELINES, Corpus
from recipedata.editors.language.editor import LanguageEditor, is_language_model, language_editor
from recipedata.editors.trained.folder import load_editor
from recipedata.errors import RecipeDataError, suggest


@dataclass(frozen=True)
class Options:
    """What `--set`, `--server` and `--prompt` say of an editor."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    server: str | None = None
    prompt: Path | None = None


NO_OPTIONS = Options()


def find_editor(
    name: str, corpus: Corpus, task: str | None = None, options: Options = NO_OPTIONS
) -> Editor:
    """The editor that `--editor` names. A baseline must be one that does the `task`, if given."""
    if name in BASELINES and not options.server:
        if options != NO_OPTIONS:
            raise RecipeDataError(
                f"--set and --prompt are for a trained model or a language model. The {name} "
                "baseline has no settings."
            )
        if task and task not in BASELINES[name].tasks:
            able = ", ".join(other for other, one in BASELINES.items() if task in one.tasks)
            raise RecipeDataError(f"The {name} baseline does not edit {task}. These do: {able}.")
        return BASELINES[name].make(corpus)
    if options.server or is_language_model(name):
        return language_editor(
            name, options.server, options.prompt, options.settings, corpus.lexicon
        )
    if not Path(name).exists():
        raise RecipeDataError(
            f"There is no editor {suggest(name, BASELINES)} Or give a model's folder, or a "
            "Hugging Face model as OWNER/NAME."
        )
    if options.prompt:
        raise RecipeDataError(f"--prompt is for a language model, and {name} is not one.")
    return load_editor(name, lexicon=corpus.lexicon, **options.settings)


def record_of(name: object, editor: Editor, options: Options) -> dict[str, Any]:
    """What decides an editor's answers, for the files that hold them."""
    record = {"recipedata": version("recipedata"), "editor": name}
    if isinstance(editor, LanguageEditor):
        return record | editor.record()
    if isinstance(name, str) and name in BASELINES and BASELINES[name].chooses_with:
        return record | {"chooses_with": BASELINES[name].chooses_with}
    return record | ({"settings": dict(options.settings)} if options.settings else {})
