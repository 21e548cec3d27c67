"""The part of a release that predictions are scored on."""

from collections.abc import Collection
from pathlib import Path

import polars as pl
import polars.selectors as cs

from recipedata.files import parquet
from recipedata.release.files import check_folder, files_of, reading, scan_split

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
    check_folder(release)
    rows, later = scan_split(release, task, split), _LATER_COLUMNS.get(task, ())
    with reading(release / task):
        return rows.select(*_COLUMNS[task], cs.by_name(later, require_all=False)).collect()


def read_config(release: Path, config: str, split: str = "train") -> pl.DataFrame | None:
    """None if the release lacks it, as it does any split with no rows."""
    return read_examples(release, config, split) if files_of(release, config, [split]) else None


def released_names(release: Path, texts: Collection[str]) -> set[str]:
    """Those of the texts that some recipe has as an ingredient, recognised or not."""
    if not (files := files_of(release, "recipes")):
        return set()
    with reading(release / "recipes"):
        names = parquet.scan(files).select(pl.col("ingredients").explode().unique()).collect()
    return set(names["ingredients"]).intersection(texts)
