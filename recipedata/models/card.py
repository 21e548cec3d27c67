"""Writes a trained model's folder, with its card."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import StrictUndefined, Template

from recipedata.files.atomic import replace_file, replace_json, replacing_folder
from recipedata.models.folder import CONFIG, Config
from recipedata.models.report import score_tables
from recipedata.models.scoring import TASK_OF, nested

_TEMPLATE = Path(__file__).with_name("card.md.jinja")


def write_folder(
    folder: Path, config: Config, files: list[Path], record: Mapping[str, Any], scores: pl.DataFrame
) -> None:
    """`files` are the weights and the vocabulary. Any of the user's own in the folder are kept."""
    task = TASK_OF[config.design.model]
    own = scores.filter(task=task)
    template = Template(_TEMPLATE.read_text("utf-8"), undefined=StrictUndefined, trim_blocks=True)
    card = template.render(config=config, task=task, tables=score_tables(own), **record)
    with replacing_folder(folder) as draft:
        if folder.is_dir():
            shutil.copytree(folder, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for file in files:
            shutil.copyfile(file, draft / file.name)
        replace_json(draft / CONFIG, config.model_dump(mode="json"))
        replace_json(draft / "scores.json", nested(own).get(task, {}))
        replace_file(draft / "README.md", card)
