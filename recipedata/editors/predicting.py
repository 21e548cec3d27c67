"""Runs an editor on a release's task, and writes its predictions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
import polars as pl
import polars.selectors as cs

from recipedata.editors.answer import Editor, Examples, predictions
from recipedata.editors.baselines import BASELINES, Corpus
from recipedata.editors.language.editor import with_repairs
from recipedata.editors.registry import NO_OPTIONS, Options, find_editor, record_of
from recipedata.errors import RecipeDataError
from recipedata.files.outputs import check_output, writing
from recipedata.food.lexicon import Lexicon, given_or_built_in
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.release import Release
from recipedata.scoring.predictions import MADE_WITH
from recipedata.scoring.sampling import sample_of
from recipedata.scoring.tasks import REQUESTS, task_named


def predict(
    editor: Editor | str, examples: Examples, *, lexicon: Lexicon | None = None, repairs: int = 0
) -> pl.DataFrame:
    """An editor's predictions for rows of `pairs`, `critiques` or `requests`. It sees no target.

    `editor` is a function, or a name that `recipedata edit --editor` takes, such as "rule". An
    editor that is given by name uses the `lexicon`. A language model is asked for up to `repairs`
    repairs of each answer.
    """
    if isinstance(editor, str):
        editor = find_editor(editor, Corpus(given_or_built_in(lexicon)))
    return predictions(with_repairs(editor, repairs), examples)


def write_predictions(
    release: Path,
    editor: str,
    task: str,
    out: Path,
    *,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
    options: Options = NO_OPTIONS,
    repairs: int = 0,
) -> pl.DataFrame:
    """Writes JSON Lines for the split, or for a sample of `limit` examples. Returns the rows."""
    # Checked before the editor runs, so that no work is lost to a path that cannot be written.
    check_output(out, [release, options.prompt])
    made, record = _predicted(release, editor, task, split, limit, lexicon, options, repairs)
    rows = (row | {MADE_WITH: record} for row in made.iter_rows(named=True))
    with writing(out) as draft:
        draft.write_bytes(b"".join(msgspec.json.encode(row) + b"\n" for row in rows))
    return made


def write_each(
    release: Path,
    editors: Sequence[str],
    folder: Path,
    limit: int | None,
    lexicon: Lexicon | None,
    options: Options,
) -> list[tuple[str, Path]]:
    """Writes each editor's predictions for the test requests, and returns its name and file.

    The `options` are for all but the baselines.
    """
    # A name may be a path, and hold any character.
    files = {name: folder / f"{quote(name, safe='')}.jsonl" for name in editors}
    for file in files.values():
        check_output(file, [release, options.prompt])
    for name, file in files.items():
        own = NO_OPTIONS if name in BASELINES else options
        write_predictions(
            release, name, REQUESTS.name, file, limit=limit, lexicon=lexicon, options=own
        )
    return list(files.items())


def predictions_of(
    release: Path,
    editor: str | Editor,
    task: str,
    *,
    split: str = "test",
    limit: int | None = None,
    lexicon: Lexicon | None = None,
) -> pl.DataFrame:
    """The predictions for the split, or for a sample of `limit` examples."""
    return _predicted(release, editor, task, split, limit, lexicon, NO_OPTIONS, 0)[0]


def _predicted(
    release: Path,
    editor: str | Editor,
    task: str,
    split: str,
    limit: int | None,
    lexicon: Lexicon | None,
    options: Options,
    repairs: int,
) -> tuple[pl.DataFrame, dict[str, Any]]:
    """The predictions, and the record of how they were made."""
    declared = task_named(task)
    if limit is not None and limit < 1:
        raise RecipeDataError(f"The limit is {limit}. Give 1 or more.")
    opened = Release(release).require_text()
    corpus = Corpus(given_or_built_in(lexicon), opened.shards)
    with opened.reading():
        # A release may be from before its examples had their lines.
        lines = cs.by_name("lines", "base_lines", require_all=False)
        columns = dict.fromkeys([*declared.asked, *declared.strata])
        examples = sample_of(opened.scan(task, split).select(*columns, lines).collect(), limit)
        if repairs or (editor in BASELINES and not options.server):
            _check_diets(task, declared.diets(examples), corpus.lexicon)
        found = find_editor(editor, corpus, task, options) if isinstance(editor, str) else editor
        found, digest = with_repairs(found, repairs), opened.sha256()
        made = predictions(found, examples)
        return made, record_of(editor, found, options) | {"release": digest}


def _check_diets(task: str, diets: set[str], lexicon: Lexicon) -> None:
    if lacking := sorted(diets - {*lexicon.diets, *SOFT_DIETS}):
        raise RecipeDataError(
            f"The {task} ask for {', '.join(lacking)}, and this lexicon has no such diet. Run the "
            "command inside a workspace whose params.yaml enables it under further_diets."
        )
