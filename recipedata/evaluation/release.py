"""The part of a release that predictions are scored on."""

import re
from collections.abc import Collection
from pathlib import Path

import polars as pl
import polars.selectors as cs

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.schemas.released import CONFIGS

#: Only these are asked of a release, so one from before a later column was added still scores.
_COLUMNS = {
    "pairs": (
        *("pair_id", "diet", "dish", "base_id", "base_title", "base_ingredients", "base_steps"),
        *("target_ingredients", "target_steps"),
    ),
    "critiques": (
        *("critique_id", "recipe_id", "vocabulary", "ingredient", "action"),
        *("title", "ingredients"),
    ),
    "coarse_vocabulary": ("ingredient", "members"),
    "banned": ("diet", "ingredient", "status"),
}
#: These are read where a release has them.
_LATER_COLUMNS = {"pairs": ("base_lines", "target_lines")}


def read_examples(release: Path, task: str, split: str) -> pl.DataFrame:
    if not any((release / config.name).is_dir() for config in CONFIGS):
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
    if (rows := _scan(release, config, split)) is None:
        return None
    later = cs.by_name(_LATER_COLUMNS.get(config, ()), require_all=False)
    return _collect(rows.select(*_COLUMNS[config], later), release / config)


def released_names(release: Path, texts: Collection[str]) -> set[str]:
    """Those of the texts that some recipe has as an ingredient, recognised or not."""
    if (recipes := _scan(release, "recipes")) is None:
        return set()
    names = recipes.select(pl.col("ingredients").explode().unique())
    return set(_collect(names, release / "recipes")["ingredients"]).intersection(texts)


def _scan(release: Path, config: str, split: str | None = None) -> pl.LazyFrame | None:
    files = sorted((release / config).glob("*.parquet"))
    files = [file for file in files if split is None or file.name.startswith(f"{split}-")]
    return parquet.scan(files) if files else None


def _collect(rows: pl.LazyFrame, folder: Path) -> pl.DataFrame:
    try:
        return rows.collect()
    except (pl.exceptions.PolarsError, OSError) as error:
        cause = re.split("[;\n]", str(error))[0]
        advice = (
            "If this is a release without the source's text, restore that with `recipedata fill`."
            if isinstance(error, pl.exceptions.ColumnNotFoundError)
            else "Download or build the release again."
        )
        raise RecipeDataError(f"{folder} cannot be read: {cause}. {advice}") from error
