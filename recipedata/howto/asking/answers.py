"""Gathers the answer to a question from releases: articles, near matches and the task's senses."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from recipedata.errors import RecipeDataError
from recipedata.howto.asking.articles import Article, Articles
from recipedata.howto.asking.matching import KINDS, Titles
from recipedata.howto.asking.wording import task_in, words_in
from recipedata.howto.knowledge import Sense, open_knowledge, tasks_asked
from recipedata.howto.language.resources import Language
from recipedata.howto.language.wordnet import WordNet, load_wordnet
from recipedata.howto.tables import ARTICLES, FRAMES, HEADINGS
from recipedata.release import Release

NEAR = 5
SENSES = 5
MAX_WORDS = 60
_OF_A_SENSE = (
    *("task_id", "name", "names", "frames", "category", "objects", "agents", "locations", "times"),
    *("parents", "previous", "next"),
)


class Answer(NamedTuple):
    question: str
    articles: list[Article]
    """Those that answer the question, with their steps."""

    near: list[Article]
    """Other titles that share words with it, without their steps."""

    senses: list[dict[str, Any]]
    more_senses: int | None
    """How many were left out, or None if senses were not looked up."""


def answer(
    question: str,
    releases: Sequence[Path],
    language: Language,
    articles: int = 1,
    senses: int | None = None,
) -> Answer:
    """Unless `senses` says how many to give, they are looked up only when no article answers."""
    if not any(map(str.isalnum, task := task_in(question))) or len(task.split()) > MAX_WORDS:
        raise RecipeDataError(
            f'Ask about one task, in at most {MAX_WORDS} words: "how do I paint a wall?"'
        )
    wordnet = load_wordnet(language.wordnet)
    opened = {release: _titles(release, wordnet) for release in map(Release, releases)}
    matches = [(r, match) for r, titles in opened.items() for match in titles.matches(question)]
    matches.sort(key=lambda pair: (KINDS.index(pair[1].kind), -pair[1].score))
    answers: list[Article] = []
    near: list[Article] = []
    for release, match in matches[: articles + NEAR]:
        is_answer = match.kind == matches[0][1].kind != "near" and len(answers) < articles
        read = opened[release].articles.article if is_answer else opened[release].articles.source
        how = {"match": match.kind, "score": match.score, "missing_words": match.missing}
        found = read(match.article_id) | {"release": release.folder.resolve().name} | how
        (answers if is_answer else near).append(found)

    limit = (0 if answers else SENSES) if senses is None else senses
    if not limit:
        return Answer(question, answers, near[:NEAR], [], None)
    listed, more = [], 0
    for release, titles in opened.items():
        respelled = titles.respelled(question)
        some, count = open_knowledge(release).senses(tasks_asked(respelled, language), limit)
        listed += [_described(sense, release, respelled, wordnet) for sense in some]
        more += count - len(some)
    return Answer(question, answers, near[:NEAR], listed, more)


def _described(sense: Sense, release: Release, task: str, wordnet: WordNet) -> dict[str, Any]:
    """A sense has steps if its example is a title or a method with every word of the question.

    A sense is found by a verb and one noun, so other steps could be those of an unrelated task.
    """
    example, articles = sense["example"], _titles(release, wordnet).articles
    article = articles.article(example["article_id"])
    asked, written = (words_in(task_in(text), wordnet) for text in (task, example["sentence"]))
    fits = {word.lemma for word in asked if word.is_needed} <= {word.lemma for word in written}
    is_title = example["level"] in ("article", "recipe")
    methods = [m for m in article["methods"] if is_title or m["name"] == example["sentence"]]
    return {name: sense[name] for name in _OF_A_SENSE} | {
        "release": release.folder.resolve().name,
        "sentence": example["sentence"],
        "article": articles.source(example["article_id"]),
        "methods": methods if fits else [],
    }


@lru_cache(maxsize=2)
def _titles(release: Release, wordnet: WordNet) -> Titles:
    """Read once, until the release is built again."""
    with release.reading():
        headings = release.scan(HEADINGS.name) if HEADINGS.name in release.configs else None
        articles = Articles(release.scan(ARTICLES.name), release.scan(FRAMES.name), headings)
        return Titles(articles, wordnet)
