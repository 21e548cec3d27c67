"""Writes a trained model's folder, with its card."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.editors.trained.folder import CONFIG, Config
from recipedata.editors.trained.report import score_tables
from recipedata.editors.trained.scoring import nested
from recipedata.editors.trained.settings import MODELS
from recipedata.engine.releasing.markdown import render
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
    with replacing_folder(folder) as draft:
        if folder.is_dir():
            shutil.copytree(folder, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for file in files:
            if file.is_dir():
                shutil.rmtree(draft / file.name, ignore_errors=True)
                shutil.copytree(file, draft / file.name, copy_function=shutil.copyfile)
            else:
                shutil.copyfile(file, draft / file.name)
        replace_json(draft / CONFIG, config.model_dump(mode="json"))
        replace_json(draft / "scores.json", nested(own).get(task, {}))
        replace_file(draft / "README.md", card)
