"""Read wikiHow's articles and any recipes as headings: titles, methods and steps."""

import polars as pl

from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.sources.files import list_corpus
from recipedata.dataset.sources.unread import announce
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon.facts import Lexicon, amended_entries
from recipedata.howto.reading.articles import read_articles
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import ARTICLES, HEADINGS


def run(stage: Stage[HowToSettings]) -> None:
    files, unread = list_corpus(stage.workspace.source_paths(stage.corpus))
    corpus = stage.settings.corpora[stage.corpus]
    # Only the foods' names are needed. The substitutes may name diets of the recipes' pipeline.
    lexicon = Lexicon(amended_entries(stage.workspace.overrides), further={})
    shelves = read_articles(files, corpus, lexicon, unread)
    received = kept = 0
    for shard, shelf in enumerate(stage.progress(shelves, "articles", total=None)):
        stage.write(ARTICLES, shelf.articles, shard)
        stage.write(HEADINGS, shelf.headings, shard)
        stage.write(REJECTS, shelf.rejects, shard)
        received, kept = received + shelf.received, kept + shelf.kept
        if shelf.is_wikihows:
            stage.measure(wikihow_articles=len(shelf.articles))
        if shelf.lists:
            unused = pl.LazyFrame({"reason": shelf.unused_lists}, {"reason": pl.String})
            stage.account("lists", shelf.lists, shelf.lists - len(shelf.unused_lists), unused)
    stage.warn(*announce(unread, stage.draft), private=True)

    stage.account("records", received, kept, stage.scan(REJECTS))
    limit = stage.settings.ingest.max_rejected_share
    if received - kept > limit * received:
        first = stage.scan(REJECTS).select("file", "position", "detail").collect().row(0)
        raise RecipeDataError(
            f"ingest.max_rejected_share in howto/params.yaml is {limit}, and {received - kept:,} "
            f"of {received:,} records were rejected. Correct the source or raise the setting.\n"
            + "The first is in {}, record {}: {}".format(*first)
        )
    stage.measure(articles=stage.count(ARTICLES))
    stage.tally("headings", stage.scan(HEADINGS), "level")
