"""List the banned ingredients, label each recipe, and withdraw the tags that it contradicts."""

from functools import partial

import polars as pl

from recipedata.dataset.diets.labels import banned_lists, label_recipes, verdict_columns
from recipedata.dataset.diets.references import resolve_references
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.normalize.contents import Readings
from recipedata.dataset.schemas.build import (
    CONTENTS,
    LABELS,
    NUTRITION,
    READINGS,
    RECORDS,
    REFERENCES,
    STANDINGS,
)
from recipedata.dataset.schemas.released import BANNED, CONFLICTS, VOCABULARY
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage
from recipedata.recipe.lines.judgement import ALLERGEN_STATUS


def run(stage: Stage[Settings]) -> None:
    lexicon = lexicon_of(stage.workspace)
    banned = banned_lists(stage.scan(VOCABULARY).collect(), lexicon)
    stage.write(BANNED, banned)
    references = resolve_references(
        stage.scan(READINGS),
        stage.scan(RECORDS),
        lambda ids: stage.rows_with(ids, RECORDS, CONTENTS, columns=["*"]),
        lexicon,
    )
    stage.write(REFERENCES, references)
    label = partial(
        label_recipes,
        readings=Readings(stage.scan(READINGS).select(verdict_columns(lexicon))),
        references=references,
        lexicon=lexicon,
        claims=stage.settings.claims,
        nutrition=stage.settings.nutrition,
    )
    recipes = [
        shard.drop("amounts", "grams") for shard in stage.shards(RECORDS, CONTENTS, NUTRITION)
    ]
    stage.map(label, recipes, STANDINGS, LABELS, CONFLICTS)

    stage.account("recipes", stage.count(RECORDS), stage.count(STANDINGS))
    labels = stage.scan(LABELS)
    claims = stage.scan(STANDINGS).select(pl.col("claimed").list.len().sum()).collect().item()
    upheld = (
        labels.select(pl.col("evidence").list.first().is_in(["tag", "title"]).sum())
        .collect()
        .item()
    )
    stage.account("claims", claims, upheld, stage.scan(CONFLICTS))
    stage.tally("recipes_by_diet", labels, "diet")
    stage.tally("banned", banned.lazy().filter(status="violates"), "diet")
    stage.tally("varies_by_brand", banned.lazy().filter(status="depends"), "diet")
    allergens = stage.scan(STANDINGS).select(pl.col("allergens").struct.unnest()).collect()
    statuses = ALLERGEN_STATUS.values()
    stage.measure(allergens={a.name: {s: int(a.eq(s).sum()) for s in statuses} for a in allergens})
    not_english = stage.scan(STANDINGS).select(pl.col("is_english").not_().sum()).collect().item()
    stage.measure(not_english=not_english)
    if not_english:
        stage.warn(
            f"{not_english:,} recipes have steps that are not English, so they get no label for a "
            "diet that bans foods."
        )
    if count := stage.scan(RECORDS).select(pl.col("complete").not_().sum()).collect().item():
        stage.warn(
            f"{count:,} recipes come from a source whose ingredient lists are incomplete, so "
            "the lists alone cannot show that they are free of banned foods."
        )
