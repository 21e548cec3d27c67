"""Looks tasks up in a release of HowToKB, and expands a search query with related phrases."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from typing import Any

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.howto.asking.wording import task_in
from recipedata.howto.extraction.reader import read_dish
from recipedata.howto.extraction.sentences import tasks_in
from recipedata.howto.extraction.task import Task
from recipedata.howto.inputs import current_language
from recipedata.howto.language.resources import Language
from recipedata.howto.language.wordnet import load_wordnet
from recipedata.howto.tables import FRAMES, MEMBERSHIPS, RELATIONS, TASKS
from recipedata.release import Release

Sense = dict[str, Any]
"""A row of `tasks`, with names in place of the ids of its relations. Its `example` is the frame
that best fits the query: its `article_id`, `level` and `sentence`."""

# The paper's two sets of attributes.
INTER_TASK = ("parents", "previous", "next")
CONTEXTUAL = ("locations", "times", "agents", "objects")
EXPANDED_SENSES = 10

_DISH = re.compile(r"^(?:make|cook|bake|prepare)\s+", re.I)


class KnowledgeBase:
    def __init__(self, tasks: pl.LazyFrame, frames: pl.LazyFrame, members: pl.LazyFrame) -> None:
        self._tasks = tasks.collect()
        rows = self._tasks.select("task_id", has_steps=pl.col("sub_tasks").list.len() > 0)
        uses = frames.select(
            *("frame_id", "article_id", "level", "sentence", "weak", "strong"),
            steps=pl.col("sub_tasks").list.len(),
        )
        self._uses = (
            uses.join(members.select("frame_id", "task_id"), on="frame_id", maintain_order="left")
            .collect()
            .join(rows.with_row_index("row"), on="task_id", maintain_order="left")
        )
        self._names: dict[str, str] = dict(self._tasks.select("task_id", "name").iter_rows())

    def senses(self, asked: Sequence[Task], limit: int) -> tuple[list[Sense], int]:
        """The best few senses, and how many there are.

        Those worded just as the query come first, then those with steps, then the commonest.
        """
        is_exact = pl.col("weak").is_in([task.weak for task in asked])
        found = (
            self._uses.filter(pl.col("strong").is_in([task.strong for task in asked]))
            .sort(is_exact, "steps", descending=True, maintain_order=True)
            .group_by("row", "has_steps")
            .agg(
                uses=pl.len(),
                is_exact=is_exact.any(),
                example=pl.struct("article_id", "level", "sentence").first(),
            )
            .sort("is_exact", "has_steps", "uses", "row", descending=True)
        )
        senses = [
            self._tasks.row(row, named=True) | {"example": example}
            for row, example in found.select("row", "example").head(limit).iter_rows()
        ]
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
        """Phrases from the task's attributes, ranked by their sense's rank and their position."""
        votes: Counter[str] = Counter()
        for rank, sense in enumerate(self.senses(asked, EXPANDED_SENSES)[0], 1):
            for attribute in attributes:
                for place, phrase in enumerate(sense[attribute], 1):
                    votes[phrase] += round(10**6 / (rank * place))
        own = {task.weak for task in asked}
        return [phrase for phrase, _ in votes.most_common() if phrase not in own][:limit]


@lru_cache(maxsize=2)
def open_knowledge(release: Release) -> KnowledgeBase:
    """Read once, until the release is built again."""
    with release.reading():
        return KnowledgeBase(*(release.scan(table.name) for table in (TASKS, FRAMES, MEMBERSHIPS)))


def tasks_asked(query: str, language: Language) -> list[Task]:
    """The query's tasks. "Lasagna" and "make macaroni and cheese" may also name a recipe."""
    wanted = task_in(query)
    (tasks,) = tasks_in([wanted], language)
    if _DISH.match(wanted) or not any(task.head for task in tasks):
        tasks += read_dish(_DISH.sub("", wanted), load_wordnet(language.wordnet)).tasks
    return tasks


def expand_query(query: str, release: str | PathLike[str], limit: int = 10) -> list[str]:
    """Phrases to add to a how-to search, the most telling first.

    They are the parent, previous and next tasks, places, times and participants of the query's
    task, in a release of HowToKB such as `howto/release/wikihow`. An unknown task gets none.
    """
    if limit < 0:
        raise RecipeDataError(f"limit is {limit}. Give how many phrases you want.")
    knowledge = open_knowledge(Release(release))
    return knowledge.expansion(tasks_asked(query, current_language().checked()), limit)
