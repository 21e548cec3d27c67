"""What is particular to a release of recipes: its configs and its card."""

import polars as pl

from recipedata.critiques.sampling import within_limits
from recipedata.files.hashes import sha256
from recipedata.release.assemble import Config, checked_tables, summaries_of, write_release
from recipedata.release.card import Card
from recipedata.release.papers import beside_papers
from recipedata.release.provenance import as_built
from recipedata.release.terms import source_terms
from recipedata.schemas.build import PARTITIONS
from recipedata.schemas.released import BANNED, CONFIGS, CRITIQUES, PAIRS, RECIPES
from recipedata.settings.recipes import Critiques
from recipedata.workspace.shipped import SAMPLE
from recipedata.workspace.stage import Stage

KIND = "recipes"
_SPECIAL = {
    RECIPES: Config(RECIPES, partition="partition", verdicts="diets"),
    BANNED: Config(BANNED, verdicts="status"),
    PAIRS: Config(PAIRS, splits=PARTITIONS),
    CRITIQUES: Config(CRITIQUES, splits=("test",)),
}
RECIPE_CONFIGS = [_SPECIAL.get(table, Config(table)) for table in CONFIGS]


def finish_recipes(recipes: pl.DataFrame, held_out: pl.Series, limits: Critiques) -> pl.DataFrame:
    return recipes.with_columns(
        within_limits=within_limits(limits),
        trainable=~pl.col("family").is_in(held_out.implode()),
    )


def release_recipes(stage: Stage) -> str:
    workspace, corpus, summaries = stage.workspace, stage.corpus, summaries_of(stage)
    built_from = as_built(workspace, corpus, checked_tables(summaries))
    sources = built_from.inputs["recipes"]
    checksums = {source["sha256"] for source in sources}
    is_demo = checksums <= set(map(sha256, SAMPLE.glob("*/*")))
    entry = stage.settings.corpora[corpus]
    facts = {
        "built_from": built_from,
        "comparisons": beside_papers(summaries),
        "is_demo": is_demo,
        "terms": [] if is_demo else source_terms(workspace.sources(corpus), entry, checksums),
    }
    return write_release(stage, KIND, RECIPE_CONFIGS, Card("recipes.md.jinja", facts), built_from)
