"""Runs the workspace's own scripts in `stages/`, and makes a config of each one's table."""

import runpy
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from pydantic import BaseModel, Field, ValidationError

from recipedata.dataset.inputs import own_scripts
from recipedata.dataset.releasing.configs import RELEASE
from recipedata.dataset.releasing.own_splits import with_splits
from recipedata.dataset.releasing.references import keys_of
from recipedata.dataset.settings.build import Settings
from recipedata.engine.releasing.assemble import Config
from recipedata.engine.stage import Stage
from recipedata.engine.workspace.params import describe
from recipedata.errors import RecipeDataError, suggest
from recipedata.files.markdown import escaped
from recipedata.tables.declaration import PARTITIONS, Column, Table


class _Script(BaseModel):
    DESCRIPTION: str
    KEY: Annotated[list[str], Field(min_length=1)]
    COLUMNS: dict[Annotated[str, Field(pattern=r"^\w+$")], str]
    LABELS: list[str] = []
    NOT_RECIPES: list[str] = []
    run: Callable[[dict[str, pl.LazyFrame]], pl.DataFrame | pl.LazyFrame]


def run_own_stages(stage: Stage[Settings]) -> list[Config]:
    """In the order of their names. Each may read the release's tables, and those before it."""
    tables, configs = {config.table.name: config.rows(stage) for config in RELEASE.configs}, []
    for path in own_scripts(stage.workspace):
        with _blamed_on(path):
            script = _load(path)
            rows = _checked(script.run(dict(tables)), script)
            rows, named = with_splits(rows, keys_of(stage), tables["recipes"], script.NOT_RECIPES)
        meanings = {"split": "Its recipe's or its pair's split."} | script.COLUMNS
        columns = {
            name: Column(dtype, escaped(meanings[name])) for name, dtype in rows.schema.items()
        }
        table = Table(path.stem, stage.name, escaped(script.DESCRIPTION), (*script.KEY,), columns)
        stage.write(table, rows.sort(script.KEY))
        tables[table.name] = stage.scan(table)
        splits = PARTITIONS if "split" in columns else ("train",)
        configs.append(Config(table, splits, labels=script.LABELS, references=named))
    return configs


def _load(path: Path) -> _Script:
    names = runpy.run_path(str(path))
    try:
        return _Script.model_validate(names)
    except ValidationError as error:
        raise RecipeDataError(describe(error.errors()[0])) from error


def _checked(made: Any, script: _Script) -> pl.DataFrame:
    if not isinstance(made, pl.DataFrame | pl.LazyFrame):
        raise RecipeDataError(f"`run` must return a polars table, not {type(made).__name__}.")
    rows = made.lazy().collect()
    for name in (*script.KEY, *script.LABELS, *script.NOT_RECIPES, *script.COLUMNS):
        if name not in rows.columns:
            raise RecipeDataError(f"Its table has no column {suggest(name, rows.columns)}")
    if unexplained := [name for name in rows.columns if name not in (*script.COLUMNS, "split")]:
        raise RecipeDataError(f"COLUMNS does not say what {unexplained[0]!r} means.")
    if len(repeated := rows.select(script.KEY).filter(pl.struct(script.KEY).is_duplicated())):
        raise RecipeDataError(f"Two rows have the key {repeated.row(0, named=True)}.")
    return rows


@contextmanager
def _blamed_on(script: Path) -> Iterator[None]:
    try:
        yield
    except RecipeDataError as error:
        raise RecipeDataError(f"stages/{script.name}: {error}") from error
    except (Exception, SystemExit, pl.exceptions.PanicException) as error:
        # The script is the user's. It may raise anything, or call `sys.exit`.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(script)]
        place = f"stages/{script.name}{''.join(lines[-1:])}"
        raise RecipeDataError(f"{place}: {type(error).__name__}: {error}") from error
