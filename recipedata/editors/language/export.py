"""Writes a release's task as chats in JSON Lines, for fine-tuning and prompting."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

from recipedata.editors.language.prompt import GAP, Messages, Prompt
from recipedata.errors import RecipeDataError
from recipedata.files.outputs import check_output, writing
from recipedata.recipe.formats.answers import recipe_text
from recipedata.recipe.request import Recipe, Request, request_of
from recipedata.release import Release
from recipedata.scoring.predictions import check_task
from recipedata.tables.declaration import PARTITIONS

Chat = dict[str, Any]


def export(
    release: Path, task: str, folder: Path, prompt: Prompt, close_only: bool = False
) -> dict[str, int]:
    """Writes `SPLIT.jsonl` for each split that has rows, and returns their numbers."""
    check_task(task)
    opened = Release(release).require_text()
    if close_only and task != "pairs":
        raise RecipeDataError("--close-only is for pairs. Critiques have no closeness.")
    with opened.reading():
        splits = _pairs(opened, close_only) if task == "pairs" else _critiques(opened)
        splits = {name: shards for name, shards in splits.items() if any(map(_has_rows, shards))}
        if not splits:
            raise RecipeDataError(f"{release} has no such {task}. Its card says why.")
        for other in (folder / f"{name}.jsonl" for name in PARTITIONS if name not in splits):
            if other.exists():
                raise RecipeDataError(f"{other} would pass for part of this export. Move it away.")
        for name in splits:
            check_output(folder / f"{name}.jsonl", [release, prompt.path])
        return {
            name: _write(_chats(shards, prompt), folder / f"{name}.jsonl")
            for name, shards in splits.items()
        }


def _pairs(release: Release, close_only: bool) -> dict[str, list[pl.LazyFrame]]:
    if close_only and "close" not in release.scan("pairs").collect_schema():
        raise RecipeDataError(f"{release} does not say which pairs are close. Build it again.")
    return {
        name: [
            rows.filter("close" if close_only else True) for rows in release.parts("pairs", [name])
        ]
        for name in release.splits("pairs")
    }


def _critiques(release: Release) -> dict[str, list[pl.LazyFrame]]:
    """The critiques are all for test. Train and validation are recipes to restore."""
    recipes = {
        name: [
            rows.select("id", "title", "lines", "steps")
            for rows in release.parts("recipes", [name])
        ]
        for name in ("train", "validation")
    }
    return recipes | {"test": release.parts("critiques", ["test"])}


def _has_rows(shard: pl.LazyFrame) -> bool:
    return bool(shard.select(pl.len()).collect().item())


def _chats(shards: list[pl.LazyFrame], prompt: Prompt) -> Iterator[Chat]:
    for row in (row for shard in shards for row in shard.collect().iter_rows(named=True)):
        if "pair_id" in row:
            messages = prompt.messages(request_of(row)) + _answer(_recipe(row, "target_"))
            yield {"pair_id": row["pair_id"], "messages": messages}
        elif "critique_id" in row:
            yield {"critique_id": row["critique_id"], "messages": prompt.messages(request_of(row))}
        else:
            whole = _recipe(row)
            messages = prompt.messages(Request(_noised(whole, Random(row["id"])))) + _answer(whole)
            # All splits have the same keys, or `datasets` would refuse them.
            yield {"critique_id": f"denoise-{row['id']}", "messages": messages}


def _recipe(row: Mapping[str, Any], side: str = "") -> Recipe:
    lines = row.get(f"{side}lines") or row[f"{side}ingredients"]
    return Recipe(row[f"{side}title"], lines, row[f"{side}steps"])


def _answer(recipe: Recipe) -> Messages:
    return [{"role": "assistant", "content": recipe_text(recipe)}]


def _noised(recipe: Recipe, chance: Random) -> Recipe:
    """With half of its lines and of its steps masked, as RecipeCrit is trained."""

    def masked(texts: Sequence[str]) -> list[str]:
        gone = set(chance.sample(range(len(texts)), (len(texts) + 1) // 2))
        return [GAP if at in gone else text for at, text in enumerate(texts)]

    return replace(recipe, ingredients=masked(recipe.ingredients), steps=masked(recipe.steps))


def _write(chats: Iterable[Chat], path: Path) -> int:
    count = 0
    with writing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for chat in chats:
            file.write(json.dumps(chat, ensure_ascii=False) + "\n")
            count += 1
    return count
