"""Reads an outside corpus as far as is needed to find its copies."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from recipedata.dataset.inputs import is_release
from recipedata.dataset.normalize.contents import ingredients_of
from recipedata.dataset.sources.files import Listing
from recipedata.dataset.sources.reading import read_corpus
from recipedata.engine.settings import Corpus
from recipedata.food.lexicon import Lexicon
from recipedata.release import Release

#: What is read of our own recipes, to compare them with outside ones.
COLUMNS = ("id", "title", "complete", "ingredients", "steps")


class Outside(NamedTuple):
    recipes: pl.DataFrame
    """With the `COLUMNS`, and the `partition` that the corpus gives each."""
    unreadable: int
    """The records that are no whole recipes, and cannot be checked."""


def read_outside(listing: Listing, corpus: Corpus, lexicon: Lexicon) -> Outside:
    """The files that are passed over are added to the listing's `unread`."""
    released = [file for file in listing.files if is_release(file.parent.parent)]
    recipes, unreadable = list(map(_released, dict.fromkeys(f.parent.parent for f in released))), 0
    if files := [file for file in listing.files if file not in released]:
        for batch in read_corpus(files, corpus, listing.unread, lenient=True):
            foods = ingredients_of(batch.records, lexicon)
            recipes.append(batch.records.with_columns(foods).select(*COLUMNS, "partition"))
            unreadable += len(batch.rejects)
    return Outside(pl.concat(recipes), unreadable)


def _released(folder: Path) -> pl.DataFrame:
    recipes = Release(folder).require_text().read("recipes", None, *COLUMNS, "split")
    return recipes.rename({"split": "partition"})
