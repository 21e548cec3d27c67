"""How often `recipedata howto` shows the right article, and how often it shows another.

    python benchmarks/howto_questions.py RELEASE step_goal_links.json.gz

RELEASE is built from wikiHow's tasks.json.gz. `howto_questions.csv` has model-written rewordings of
100 of its titles, which were drawn at random after the matching rules were written. The links give
wikiHow titles that the release lacks. Every answer that is another article is printed, to be read.
"""

import gzip
import json
import random
from collections.abc import Sequence
from pathlib import Path

import polars as pl
import typer

from recipedata.howto.asking.answers import answer
from recipedata.howto.inputs import current_language
from recipedata.howto.reading.articles import title_key
from recipedata.howto.tables import ARTICLES, HEADINGS
from recipedata.release import Release

TITLES = 100
ABSENT = 300
SEED = 7


def as_question(title: str) -> str:
    return f"how do I {title_key(title)}?"


def with_typo(question: str, chance: random.Random) -> str:
    """Swaps two neighbouring letters inside the longest word."""
    word = max(question.rstrip("?").split(), key=len)
    at = chance.randrange(1, max(len(word) - 1, 2))
    return question.replace(word, word[:at] + word[at : at + 2][::-1] + word[at + 2 :], 1)


def measure(name: str, asked: Sequence[tuple[str | None, str]], release: Path) -> None:
    """An article counts as shown only with all of its steps, in order."""
    steps = Release(release).scan(HEADINGS.name).filter(level="step").collect()
    language, shown, listed, others = current_language().checked(), 0, 0, []
    for article_id, question in asked:
        found = answer(question, [release], language, senses=0)
        for article in found.articles:
            given = [step for method in article["methods"] for step in method["steps"]]
            if article["article_id"] == article_id:
                shown += given == steps.filter(article_id=article_id)["text"].to_list()
            else:
                others.append(f"  {question} -> {article['title']} ({article['match']})")
        listed += any(near["article_id"] == article_id for near in found.near)
    print(
        f"{name}: of {len(asked)}, {shown} show the article's steps, {listed} list it as similar, "
        f"and {len(others)} show another article",
        *others,
        sep="\n",
    )


def main(release: Path, links_file: Path) -> None:
    chance = random.Random(SEED)
    articles = sorted(
        Release(release).scan(ARTICLES.name).select("article_id", "title").collect().rows()
    )
    titles = [(key, as_question(title)) for key, title in chance.sample(articles, TITLES)]
    measure("Titles", titles, release)
    measure("With a typo", [(key, with_typo(text, chance)) for key, text in titles], release)
    measure("Reworded", pl.read_csv(Path(__file__).with_suffix(".csv")).rows(), release)
    linked = json.loads(gzip.decompress(links_file.read_bytes())).values()
    absent = sorted(set(map(as_question, linked)) - {as_question(title) for _, title in articles})
    measure("Absent titles", [(None, text) for text in chance.sample(absent, ABSENT)], release)


if __name__ == "__main__":
    typer.run(main)
