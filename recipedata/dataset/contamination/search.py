"""`recipedata contamination`: which recipes of an outside corpus have a copy in a release."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from recipedata.dataset.contamination.outside import COLUMNS, read_outside
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.inputs import outside_files
from recipedata.dataset.settings.build import Duplicates
from recipedata.engine.settings import Corpus
from recipedata.engine.workspace.params import describe
from recipedata.errors import RecipeDataError
from recipedata.files.terminal import plain, table
from recipedata.food.lexicon import Lexicon
from recipedata.release import Release
from recipedata.tables.declaration import PARTITIONS

SHOWN = 10


def contamination(
    release: Path, path: Path, lexicon: Lexicon, reader: str = "{}"
) -> dict[str, Any]:
    """What `--json` prints. `reader` has a corpus's settings for the outside files, as YAML."""
    opened = Release(release).require_text()
    if not path.exists():
        raise RecipeDataError(f"{path} does not exist. Give a file or a folder of recipes.")
    least = Duplicates(**opened.manifest.built_from.settings["duplicates"])
    listing = outside_files([path])
    theirs, unreadable = read_outside(listing, _settings(path, reader), lexicon)
    if theirs.is_empty():
        raise RecipeDataError(
            f"No record of {path} has a title, ingredients and steps, so nothing can be checked."
        )
    with opened.reading():
        shards = opened.shards("recipes")
        matches = find_outside_copies(theirs, [shard.select(COLUMNS) for shard in shards], least)
        ours = _ours(pl.concat(shards), matches["recipe_id"])
    matches = matches.join(ours, on="recipe_id", maintain_order="left").join(
        theirs.select("id", "title"), on="id", maintain_order="left"
    )
    return {
        "recipes": len(theirs),
        "with_a_copy": matches["id"].n_unique(),
        "by_split": {name: matches.filter(split=name)["id"].n_unique() for name in PARTITIONS},
        "unreadable_records": unreadable,
        "unread_files": [one._asdict() for one in listing.unread],
        "min_similarity": least.min_similarity,
        "matches": matches.to_dicts(),
    }


def _settings(path: Path, reader: str) -> Corpus:
    try:
        return Corpus.model_validate({**YAML(typ="safe").load(reader), "path": str(path)})
    except ValidationError as error:
        raise RecipeDataError(f"--reader: {describe(error.errors()[0])}") from error
    except (YAMLError, TypeError) as error:
        raise RecipeDataError(
            "Give --reader a corpus's settings in braces, such as '{columns: {title: Dish}}'."
        ) from error


def _ours(recipes: pl.LazyFrame, ids: pl.Series) -> pl.DataFrame:
    named = recipes.select(recipe_id="id", split="split", recipe_title="title")
    return named.filter(pl.col("recipe_id").is_in(ids.implode())).collect(engine="streaming")


def in_words(found: Mapping[str, Any]) -> Iterator[str]:
    count, total = found["with_a_copy"], found["recipes"]
    yield f"{count:,} of {total:,} outside recipes ({count / total:.1%}) have a copy here."
    if count:
        yield from (
            f"  {number:,} have one in {split}" for split, number in found["by_split"].items()
        )
        best = sorted(found["matches"], key=lambda match: -match["similarity"])[:SHOWN]
        columns = ("id", "title", "recipe_id", "split", "similarity")
        rows = ([plain(match[column])[:40] for column in columns] for match in best)
        header = ("Outside recipe", "Title", "Its copy", "Split", "Similarity")
        yield f"\n{table(rows, header, '<<<<>', 'simple')}\n"
        yield f"These are the closest. --json lists all {len(found['matches']):,} matches."
    if unreadable := found["unreadable_records"]:
        yield f"{unreadable:,} further records were not checked, as they are not complete recipes."
    for file in found["unread_files"][:SHOWN]:
        yield plain(f"{file['name']} was not read, as {file['reason']}.")
