"""Reads a corpus of wikiHow articles, recipes or both as articles and their headings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.sources.files import sources_of
from recipedata.dataset.sources.reading import read_sources
from recipedata.dataset.sources.unread import Unread
from recipedata.engine.settings import Corpus
from recipedata.files.records import RecordError
from recipedata.files.repair import repair, repaired
from recipedata.files.streams import Source
from recipedata.food.lexicon import Lexicon
from recipedata.howto.reading import wikihow
from recipedata.howto.reading.needs import things_in
from recipedata.howto.reading.wikihow import Needs, Page, Section
from recipedata.howto.tables import ARTICLES, HEADINGS
from recipedata.recipe.lines import parse
from recipedata.tables.hashing import stable_id

# wikiHow's own place for recipes.
RECIPE_CATEGORY = ["Food and Entertaining", "Recipes"]


class Shelf(NamedTuple):
    """One batch of articles, with its rejects and its counts."""

    articles: pl.DataFrame
    headings: pl.DataFrame
    rejects: pl.DataFrame
    received: int
    """How many records the source gave, not counting lists of things needed."""

    kept: int
    unused_lists: list[str]
    """For each list that gave no article its things, the reason."""

    lists: int
    is_wikihows: bool = False


@dataclass
class _Article:
    file: str
    position: int
    page: Page
    things: dict[str, list[str]] = field(default_factory=dict)


def read_articles(
    files: Sequence[Path], corpus: Corpus, lexicon: Lexicon, unread: list[Unread] | None = None
) -> Iterator[Shelf]:
    """wikiHow's articles in one batch, as one may be spread over files, and then the recipes."""
    library, others, unread = _Library(), [], [] if unread is None else unread
    with sources_of(files, unread) as sources:
        for source in sources:
            if library.read(loaded := source.loaded(), corpus):
                continue
            if wikihow.links_of(loaded, corpus):
                unread.append(Unread(source.name, "it holds links and no articles"))
            else:
                others.append(source)
        if len(others) < len(sources):
            yield library.shelf()._replace(is_wikihows=True)
        for batch in read_sources(others, corpus, unread) if others else ():
            articles, headings = _from_recipes(batch.records, lexicon)
            yield Shelf(articles, headings, batch.rejects, batch.received, len(articles), [], 0)


class _Library:
    """Collects wikiHow's articles and their lists of things needed from all files."""

    def __init__(self) -> None:
        self._articles: dict[str, _Article] = {}
        self._lists: list[Needs] = []
        self._rejects: list[tuple[str, int, None, str, str]] = []
        self._kept = 0

    def read(self, source: Source, corpus: Corpus) -> bool:
        """Adds the source's records and returns True, if it is in one of wikiHow's layouts."""
        if (rows := wikihow.records_of(source, corpus)) is None:
            return False
        position, pages = 0, []
        for position, row in enumerate(rows, 1):
            try:
                if isinstance(row, RecordError):
                    raise row
                page = wikihow.page_of(row)
            except RecordError as error:
                self._rejects.append((source.name, position, None, error.reason, error.detail))
                continue
            if isinstance(page, Needs):
                self._lists.append(page)
                continue
            self._kept += 1
            pages.append((position, page, "headline" in row))
        if not position:
            raise source.without_records()
        numbered = {page.title for _, page, is_numbered in pages if is_numbered}
        for position, page, is_numbered in pages:
            title = wikihow.unnumbered(page.title, numbered) if is_numbered else page.title
            blank = _Article(source.name, position, page._replace(title=title, sections=[]))
            _extend(self._articles.setdefault(title_key(title), blank).page, page.sections)
        return True

    def shelf(self) -> Shelf:
        unused = []
        for title, text in self._lists:
            article, things = self._articles.get(title_key(title)), things_in(text)
            if article and things:
                article.things |= things
            else:
                unused.append("no_things" if article else "no_article")
        articles = pl.DataFrame(
            [
                (key, a.file, a.position, a.page.title, a.page.category, a.page.url)
                for key, a in self._articles.items()
            ],
            ARTICLES.schema,
            orient="row",
        )
        rows = [(key, *row) for key, a in self._articles.items() for row in _headings(a)]
        headings = pl.DataFrame(rows, HEADINGS.schema, orient="row")
        hashed = stable_id("a", "article_id").alias("article_id")
        return Shelf(
            articles.with_columns(hashed, *(repaired(articles[c]) for c in ("title", "category"))),
            headings.with_columns(hashed, *(repaired(headings[c]) for c in ("text", "things"))),
            pl.DataFrame(self._rejects, REJECTS.schema, orient="row"),
            self._kept + len(self._rejects),
            self._kept,
            unused,
            len(self._lists),
        )


def title_key(title: str) -> str:
    """A title in lower case and without "How to", which is how lists and links give it."""
    return " ".join(repair(title).casefold().split()).removeprefix("how to ")


def _extend(page: Page, sections: list[Section]) -> None:
    for section in sections:
        if section in page.sections:
            continue
        last = page.sections[-1] if page.sections else None
        # wikihowSep has a record for each step.
        if last and last.name == section.name and len(section.steps) == 1:
            last.steps.extend(section.steps)
        else:
            page.sections.append(section)


def _headings(article: _Article) -> list[tuple[Any, ...]]:
    page = article.page
    needed = list(dict.fromkeys(thing for things in article.things.values() for thing in things))
    rows: list[tuple[Any, ...]] = [(0, None, "article", page.title, needed, [])]
    for level, name, steps in page.sections:
        under = 0
        # A nameless method still keeps its steps from following those of the one before.
        if name or len(page.sections) > 1:
            under = len(rows)
            rows.append((under, 0, level, name, article.things.get(name.casefold(), []), []))
        first = len(rows)
        rows += [(n, under, "step", s.text, [], s.images) for n, s in enumerate(steps, first)]
    return rows


def _from_recipes(records: pl.DataFrame, lexicon: Lexicon) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The title is the task, the steps its sub-tasks, and the ingredients its objects."""
    lines = records["lines"].explode().drop_nulls().unique().sort().to_list()
    foods = dict(zip(lines, (read["ingredients"] for read in parse(lines, lexicon)), strict=True))
    things = [
        list(dict.fromkeys(food for line in recipe for food in foods[line]))
        for recipe in records["lines"].to_list()
    ]
    recipes = records.rename({"id": "article_id"})
    articles = recipes.with_columns(
        category=pl.lit(RECIPE_CATEGORY),
        url=pl.coalesce("url", pl.col("article_id").str.extract("^(https?://.*)")),
    )
    nothing = pl.lit([], pl.List(pl.String))
    titles = recipes.with_columns(
        heading=0,
        under=None,
        level=pl.lit("recipe"),
        text="title",
        things=pl.Series(things, dtype=pl.List(pl.String)),
        images=nothing,
    )
    steps = (
        recipes.select("article_id", text="steps")
        .explode("text")
        .with_columns(
            heading=pl.int_range(1, pl.len() + 1).over("article_id"),
            under=0,
            level=pl.lit("step"),
            things=nothing,
            images=nothing,
        )
    )
    headings = pl.concat([HEADINGS.conform(titles), HEADINGS.conform(steps)])
    return ARTICLES.conform(articles), headings.sort("article_id", "heading")
