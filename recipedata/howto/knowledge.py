"""Looks tasks up in a release of HowToKB, and expands a search query with related phrases."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.howto.extraction.reader import read_dish
from recipedata.howto.extraction.sentences import tasks_in
from recipedata.howto.extraction.task import Task
from recipedata.howto.language.resources import Language
from recipedata.howto.language.wordnet import load_wordnet
from recipedata.howto.tables import FRAMES, MEMBERSHIPS, RELATIONS, TASKS

Sense = dict[str, Any]
"""A row of `tasks`, with names in place of the ids of its relations."""

# The paper's two sets of attributes.
INTER_TASK = ("parents", "previous", "next")
CONTEXTUAL = ("locations", "times", "agents", "objects")
EXPANDED_SENSES = 10

_QUESTION = re.compile(r"^\W*how (?:to|(?:do|can|should) (?:i|you|we))\s+", re.I)
_DISH = re.compile(r"^(?:make|cook|bake|prepare)\s+", re.I)


class KnowledgeBase:
    def __init__(self, tasks: pl.DataFrame, uses: pl.DataFrame) -> None:
        """`uses` has the `weak` and `strong` form of each frame, and its `task_id`."""
        self._tasks = tasks
        rows = tasks.select("task_id", has_steps=pl.col("sub_tasks").list.len() > 0)
        self._uses = uses.join(rows.with_row_index("row"), on="task_id")
        self._names: dict[str, str] = dict(tasks.select("task_id", "name").iter_rows())

    def senses(self, asked: Sequence[Task], limit: int) -> tuple[list[Sense], int]:
        """The best few senses, and how many there are.

        Those worded just as the query come first, then those with steps, then the commonest.
        """
        found = (
            self._uses.filter(pl.col("strong").is_in([task.strong for task in asked]))
            .group_by("row", "has_steps")
            .agg(uses=pl.len(), is_exact=pl.col("weak").is_in([t.weak for t in asked]).any())
            .sort("is_exact", "has_steps", "uses", "row", descending=True)
        )
        senses = [self._tasks.row(row, named=True) for row in found["row"].head(limit)]
        for sense in senses:
            for relation in RELATIONS:
                sense[relation] = list(dict.fromkeys(self._names[t] for t in sense[relation]))
        return senses, len(found)

    def expansion(
        self,
        asked: Sequence[Task],
        limit: int,
        attributes: Sequence[str] = (*INTER_TASK, *CONTEXTUAL),
    ) -> list[str]:
        """A phrase counts for more the earlier its sense is, and the earlier in its list."""
        votes: Counter[str] = Counter()
        for rank, sense in enumerate(self.senses(asked, EXPANDED_SENSES)[0], 1):
            for attribute in attributes:
                for place, phrase in enumerate(sense[attribute], 1):
                    votes[phrase] += round(10**6 / (rank * place))
        own = {task.weak for task in asked}
        return [phrase for phrase, _ in votes.most_common() if phrase not in own][:limit]


def tasks_asked(query: str, language: Language) -> list[Task]:
    """The query's tasks. "Lasagna" and "make macaroni and cheese" may also name a recipe."""
    wanted = _QUESTION.sub("", query).strip()
    (tasks,) = tasks_in([wanted], language)
    if _DISH.match(wanted) or not any(task.head for task in tasks):
        tasks += read_dish(_DISH.sub("", wanted), load_wordnet(language.wordnet)).tasks
    return tasks


def open_knowledge(release: Path) -> KnowledgeBase:
    """Read once, until the release is built again."""
    configs = [sorted((release / t.name).glob("*.parquet")) for t in (TASKS, FRAMES, MEMBERSHIPS)]
    if not all(configs):
        raise RecipeDataError(
            f"{release} is not a release of HowToKB. Give one such as howto/release/CORPUS, "
            "which `dvc repro howto/dvc.yaml` builds."
        )
    written = tuple(file.stat().st_mtime_ns for files in configs for file in files)
    try:
        return _read(*(tuple(f.resolve() for f in files) for files in configs), written=written)
    except pl.exceptions.PolarsError as error:
        raise RecipeDataError(
            f"{release} cannot be read: {str(error).splitlines()[0]}. "
            "`recipedata verify` says which of its files have changed."
        ) from error


@lru_cache(maxsize=2)
def _read(*configs: Sequence[Path], written: tuple[int, ...]) -> KnowledgeBase:
    tasks, frames, memberships = map(parquet.scan, configs)
    uses = frames.join(memberships, on="frame_id").select("weak", "strong", "task_id")
    return KnowledgeBase(tasks.collect(), uses.collect())
