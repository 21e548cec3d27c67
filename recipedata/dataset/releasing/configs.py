"""What is particular to a release of recipes: its configs and its card."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from recipedata.dataset.critiques.sampling import within_limits
from recipedata.dataset.pairs.holding_out import split_of_family
from recipedata.dataset.releasing.papers import beside_papers
from recipedata.dataset.releasing.terms import origins, shared_license
from recipedata.dataset.schemas.build import GROUPS, HELD_OUT, RECORDS
from recipedata.dataset.schemas.released import (
    BANNED,
    CONFIGS,
    CONFLICTS,
    CRITIQUES,
    MINIMAL_EDITS,
    OVERRIDES,
    PAIRS,
    RECIPES,
    REJECTS,
    REQUESTS,
)
from recipedata.dataset.settings.build import Critiques, Settings
from recipedata.engine.releasing.assemble import Config, ReleasePlan
from recipedata.engine.stage import Stage
from recipedata.food.data_files import DATA
from recipedata.food.lexicon.entries import COLUMNS, read_entries
from recipedata.release.manifest import Provenance
from recipedata.sample import is_demo
from recipedata.scoring.metrics import METRICS
from recipedata.scoring.score import VERSION
from recipedata.tables.declaration import PARTITIONS, TEXT, Column, Table


def _by_recipe(table: Table) -> Config:
    """A table that is made before the splits, with each row in the split of its `id`'s recipe."""

    def with_split(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
        splits = stage.scan(GROUPS).select("id", split_of_family(stage.scan(HELD_OUT).collect()))
        joined = rows.join(splits, on="id", how="left", maintain_order="left")
        return joined.with_columns(pl.col("split").fill_null("train"))

    split = Column(TEXT, "The split of the recipe that has its `id`, or else `train`.")
    released = replace(table, columns={**table.columns, "split": split})
    return Config(released, PARTITIONS, finish=with_split)


_SPECIAL = {
    RECIPES: Config(RECIPES, splits=PARTITIONS, verdicts="diets"),
    BANNED: Config(BANNED, verdicts="status"),
    PAIRS: Config(PAIRS, splits=PARTITIONS),
    CRITIQUES: Config(CRITIQUES, splits=("test",)),
    REQUESTS: Config(REQUESTS, splits=PARTITIONS),
    MINIMAL_EDITS: Config(MINIMAL_EDITS, splits=PARTITIONS),
    CONFLICTS: _by_recipe(CONFLICTS),
    REJECTS: _by_recipe(REJECTS),
    OVERRIDES: Config(OVERRIDES, is_listed_whole=True),
}


def finish_recipes(
    recipes: pl.DataFrame, held_out: pl.DataFrame, limits: Critiques
) -> pl.DataFrame:
    return recipes.with_columns(split_of_family(held_out)).with_columns(
        within_limits=within_limits(limits), trainable=pl.col("split") == "train"
    )


def overrides_table(path: Path) -> pl.DataFrame:
    """What each food's rows say, so that two releases' overrides can be compared."""
    facts: dict[str, list[str]] = {}
    for entry in read_entries(path) if path.exists() else ():
        said = (f"{column}: {value}" for column in COLUMNS[1:] for value in getattr(entry, column))
        facts.setdefault(entry.name, []).extend(said)
    return pl.DataFrame(sorted(facts.items()), OVERRIDES.schema, orient="row")


def _card_facts(stage: Stage[Settings], built_from: Provenance) -> dict[str, object]:
    files, entry = built_from.inputs["recipes"], stage.settings.corpora[stage.corpus]
    checksums, demo = {file["sha256"] for file in files}, is_demo(files)
    sources = [] if demo else origins(stage.scan(RECORDS), entry, checksums)
    return {
        "comparisons": beside_papers(stage.summaries),
        "metrics": METRICS,
        "score_version": VERSION,
        "is_demo": demo,
        "origins": sources,
        "sources_license": shared_license(sources),
    }


RELEASE = ReleasePlan(
    kind="recipes",
    configs=[_SPECIAL.get(table, Config(table)) for table in CONFIGS],
    card=Path(__file__).with_name("card.md.jinja"),
    card_facts=_card_facts,
    lexicon=sorted(DATA.rglob("*.*")),
)
