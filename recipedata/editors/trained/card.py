"""Writes a trained model's folder, with its card."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.editors.trained.folder import CONFIG, Config, read_config
from recipedata.editors.trained.integrity import CARD, SCORES, hash_of
from recipedata.editors.trained.report import score_tables
from recipedata.editors.trained.scoring import nested
from recipedata.editors.trained.settings import MODELS
from recipedata.engine.releasing.markdown import render
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file, replace_json, replacing_folder

_TEMPLATE = Path(__file__).with_name("card.md.jinja")


def write_folder(
    folder: Path, config: Config, files: list[Path], record: Mapping[str, Any], scores: pl.DataFrame
) -> None:
    """`files` are the weights and the vocabulary. Any of the user's own in the folder are kept.

    `record` is that of the training, with the limit on `test_rows`.
    """
    task = MODELS[config.design.model].task
    own = scores.filter(task=task)
    card = render(_TEMPLATE, config=config, task=task, tables=score_tables(own), **record)
    names = [*(file.name for file in files), SCORES, CARD]
    _refuse_users_files(folder, names)
    with replacing_folder(folder) as draft:
        if folder.is_dir():
            shutil.copytree(folder, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for file in files:
            if file.is_dir():
                shutil.rmtree(draft / file.name, ignore_errors=True)
                shutil.copytree(file, draft / file.name, copy_function=shutil.copyfile)
            else:
                shutil.copyfile(file, draft / file.name)
        replace_json(draft / SCORES, nested(own).get(task, {}))
        replace_file(draft / CARD, card)
        written = (file for name in names for file in (draft / name, *(draft / name).glob("[!.]*")))
        hashes = {
            f.relative_to(draft).as_posix(): hash_of(f) for f in sorted(written) if f.is_file()
        }
        replace_json(draft / CONFIG, config.model_dump(mode="json") | {"files": hashes})


def _refuse_users_files(folder: Path, names: list[str]) -> None:
    """Raises an error if a file of one of these names is not ours, or is a card with edits."""
    try:
        hashes = read_config(folder).files
    except RecipeDataError:
        theirs = [name for name in (*names, CONFIG) if (folder / name).exists()]
    else:
        is_known = CARD in hashes and (folder / CARD).is_file()
        theirs = [CARD] if is_known and hash_of(folder / CARD) != hashes[CARD] else []
    if theirs:
        raise RecipeDataError(
            f"{folder / theirs[0]} is not as recipedata wrote it, and would be overwritten. Move "
            "it, and run the command again. The training is not repeated."
        )
