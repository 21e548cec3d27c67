"""The part of a release that predictions are scored on."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from recipedata import parquet
from recipedata.errors import RecipeDataError
from recipedata.schemas.released import CONFIGS

_TABLES = {table.name: table for table in CONFIGS}


def read_examples(release: Path, task: str, split: str) -> pl.DataFrame:
    if not any((release / config).is_dir() for config in _TABLES):
        raise RecipeDataError(
            f"{release} is not a release. Give the folder that holds README.md and a folder for "
            "each config, such as release/<corpus>."
        )
    if (examples := read_config(release, task, split)) is None:
        splits = sorted({file.name.split("-")[0] for file in (release / task).glob("*.parquet")})
        advice = f"Its splits are: {', '.join(splits)}." if splits else "Its card says why."
        raise RecipeDataError(f"{release} has no {split!r} split of {task}. {advice}")
    return examples


def read_config(release: Path, config: str, split: str = "train") -> pl.DataFrame | None:
    """None if the release lacks it, as it does any split with no rows."""
    rows = _scan(release, config, split)
    return (
        None if rows is None else _collect(rows.select(*_TABLES[config].columns), release / config)
    )


def released_names(release: Path, texts: Collection[str]) -> set[str]:
    """Those of the texts that some recipe has as an ingredient, recognised or not."""
    if (recipes := _scan(release, "recipes", "train")) is None:
        return set()
    names = recipes.select(pl.col("ingredients").explode().unique())
    return set(_collect(names, release / "recipes")["ingredients"]).intersection(texts)


def _scan(release: Path, config: str, split: str) -> pl.LazyFrame | None:
    files = sorted((release / config).glob("*.parquet"))
    files = [file for file in files if file.name.startswith(f"{split}-")]
    return parquet.scan(files) if files else None


def _collect(rows: pl.LazyFrame, folder: Path) -> pl.DataFrame:
    try:
        return rows.collect()
    except (pl.exceptions.PolarsError, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise RecipeDataError(
            f"{folder} cannot be read: {cause}. Download or build the release again."
        ) from error
