"""What is particular to a release of recipes: its configs and its card."""

from pathlib import Path

import polars as pl

from recipedata.critiques.sampling import within_limits
from recipedata.engine.stage import Stage
from recipedata.evaluation.metrics import METRICS
from recipedata.ingredients.lexicon.entries import BUILT_IN
from recipedata.pairs.holding_out import split_of_family
from recipedata.recipes.papers import beside_papers
from recipedata.recipes.terms import source_terms
from recipedata.release.assemble import Config, Release
from recipedata.release.manifest import Provenance
from recipedata.sample import is_demo
from recipedata.schemas.build import PARTITIONS
from recipedata.schemas.released import BANNED, CONFIGS, CRITIQUES, PAIRS, RECIPES
from recipedata.settings.recipes import Critiques, Settings
from recipedata.sources.files import locate

_SPECIAL = {
    RECIPES: Config(RECIPES, splits=PARTITIONS, verdicts="diets"),
    BANNED: Config(BANNED, verdicts="status"),
    PAIRS: Config(PAIRS, splits=PARTITIONS),
    CRITIQUES: Config(CRITIQUES, splits=("test",)),
}


def finish_recipes(
    recipes: pl.DataFrame, held_out: pl.DataFrame, limits: Critiques
) -> pl.DataFrame:
    return recipes.with_columns(split_of_family(held_out)).with_columns(
        within_limits=within_limits(limits), trainable=pl.col("split") == "train"
    )


def _card_facts(stage: Stage[Settings], built_from: Provenance) -> dict[str, object]:
    sources, entry = built_from.inputs["recipes"], stage.settings.corpora[stage.corpus]
    files = locate(stage.workspace.source_paths(stage.corpus))
    checksums, demo = {source["sha256"] for source in sources}, is_demo(sources)
    return {
        "comparisons": beside_papers(stage.summaries),
        "metrics": METRICS,
        "is_demo": demo,
        "terms": [] if demo else source_terms(files, entry, checksums),
    }


RELEASE = Release(
    kind="recipes",
    configs=[_SPECIAL.get(table, Config(table)) for table in CONFIGS],
    card=Path(__file__).with_name("card.md.jinja"),
    card_facts=_card_facts,
    lexicon=sorted(BUILT_IN.glob("*.csv")),
)
