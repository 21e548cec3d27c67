"""Writes a release as chats in JSON Lines, for training and prompting."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

from recipedata.editors.language.prompt import GAP, Messages, Prompt
from recipedata.editors.language.teaching import GOOD, Edit, good_edits, with_mistakes
from recipedata.errors import RecipeDataError, suggest
from recipedata.files.outputs import check_output, writing
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.formats.answers import recipe_text
from recipedata.recipe.request import Recipe, Request, request_of
from recipedata.release import Release
from recipedata.tables.declaration import PARTITIONS

Chat = dict[str, Any]
Row = Mapping[str, Any]
Splits = dict[str, list[pl.LazyFrame]]


def export(
    release: Path,
    task: str,
    folder: Path,
    prompt: Prompt,
    lexicon: Lexicon,
    close_only: bool = False,
) -> dict[str, int]:
    """Writes `SPLIT.jsonl` for each split that has rows, and returns their numbers."""
    if task not in (known := [*_LESSONS, *_EXPORTS]):
        raise RecipeDataError(f"There is no task {suggest(task, known)}")
    opened = Release(release).require_text()
    if close_only and task != "pairs":
        raise RecipeDataError("--close-only is for pairs. Give --task pairs, or leave it out.")
    files = {name: folder / f"{name}.jsonl" for name in PARTITIONS}
    # Checked first, as scoring the answers takes minutes.
    for file in files.values():
        check_output(file, [release, prompt.path])
    with opened.reading():
        splits = _chats(opened, task, prompt, lexicon, close_only)
        splits = {
            name: chain([first], rest)
            for name, rest in splits.items()
            if (first := next(rest, None))
        }
        if not splits:
            why = f"No target scores {GOOD} or more. `--task pairs` writes them all."
            why = why if task in _LESSONS else "Its card says why."
            raise RecipeDataError(f"{release} has no such {task}. {why}")
        for other in (file for name, file in files.items() if name not in splits):
            if other.exists():
                raise RecipeDataError(f"{other} would pass for part of this export. Move it away.")
        return {name: _write(chats, folder / f"{name}.jsonl") for name, chats in splits.items()}


def _chats(
    release: Release, task: str, prompt: Prompt, lexicon: Lexicon, close_only: bool
) -> dict[str, Iterator[Chat]]:
    """The lines of each split's file, which may be none."""
    if lesson := _LESSONS.get(task):
        return {
            name: lesson(good_edits(release, name, lexicon), prompt, lexicon) for name in PARTITIONS
        }
    rows_of, chat_of = _EXPORTS[task]
    splits = _close_pairs(release) if close_only else rows_of(release, task)
    return {
        name: (chat_of(row, prompt) for row in _rows(shards)) for name, shards in splits.items()
    }


def _edits(edits: list[Edit], prompt: Prompt, _: Lexicon) -> Iterator[Chat]:
    return (_taught(edit, prompt) | {"completion": _answer(edit.answer)} for edit in edits)


def _preferences(edits: list[Edit], prompt: Prompt, lexicon: Lexicon) -> Iterator[Chat]:
    for edit, mistake, worse in with_mistakes(edits, lexicon):
        answers = {"chosen": _answer(edit.answer), "rejected": _answer(worse)}
        yield _taught(edit, prompt) | {"mistake": mistake} | answers


def _taught(edit: Edit, prompt: Prompt) -> Chat:
    return {"config": edit.config, "id": edit.id} | _asked(edit.request, prompt)


def _asked(request: Request, prompt: Prompt) -> Chat:
    """A prompt, and the columns with which `reward` can score an answer to it."""
    base = request.written
    columns = {"title": base.title, "lines": base.ingredients, "steps": base.steps}
    return {"diets": request.diets, **columns, "prompt": prompt.messages(request)}


def _as_released(release: Release, task: str) -> Splits:
    release.scan(task)  # It says why, if there are no rows.
    return {name: release.parts(task, [name]) for name in release.splits(task)}


def _close_pairs(release: Release) -> Splits:
    if "close" not in release.scan("pairs").collect_schema():
        raise RecipeDataError(f"{release} does not say which pairs are close. Build it again.")
    splits = _as_released(release, "pairs")
    return {name: [rows.filter("close") for rows in shards] for name, shards in splits.items()}


def _with_recipes(release: Release, task: str) -> Splits:
    """The critiques are all for test. Train and validation are recipes to restore."""
    recipes = {
        name: [
            rows.select("id", "title", "lines", "steps")
            for rows in release.parts("recipes", [name])
        ]
        for name in ("train", "validation")
    }
    return recipes | {"test": release.parts(task, ["test"])}


def _rows(shards: list[pl.LazyFrame]) -> Iterator[Row]:
    return (row for shard in shards for row in shard.collect().iter_rows(named=True))


def _pair(row: Row, prompt: Prompt) -> Chat:
    messages = prompt.messages(request_of(row)) + _answer(_recipe(row, "target_"))
    return {"pair_id": row["pair_id"], "messages": messages}


def _critique(row: Row, prompt: Prompt) -> Chat:
    if "critique_id" in row:
        return {"critique_id": row["critique_id"], "messages": prompt.messages(request_of(row))}
    whole = _recipe(row)
    messages = prompt.messages(Request(_noised(whole, Random(row["id"])))) + _answer(whole)
    # All splits have the same keys, or `datasets` would refuse them.
    return {"critique_id": f"denoise-{row['id']}", "messages": messages}


def _request(row: Row, prompt: Prompt) -> Chat:
    named = {name: row[name] for name in ("request_id", "difficulty")}
    return named | _asked(request_of(row), prompt)


#: What makes the lines of a split from its good edits.
_LESSONS = {"edits": _edits, "preferences": _preferences}
#: For each task, what gives the rows of each split, and what makes a line of one.
_EXPORTS = {
    "pairs": (_as_released, _pair),
    "critiques": (_with_recipes, _critique),
    "requests": (_as_released, _request),
}


def _recipe(row: Row, side: str = "") -> Recipe:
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
