"""List the banned ingredients, label each recipe, and withdraw the tags that it contradicts."""

from functools import partial

import polars as pl

from recipedata.diets.banned import banned_lists
from recipedata.diets.labels import label_recipes
from recipedata.normalize.contents import Readings
from recipedata.schemas.build import CONTENTS, LABELS, READINGS, RECORDS, STANDINGS
from recipedata.schemas.released import BANNED, CONFLICTS, VOCABULARY
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    banned = banned_lists(stage.scan(VOCABULARY).collect()["ingredient"], stage.lexicon)
    stage.write(BANNED, banned)
    verdicts = Readings(stage.scan(READINGS).drop("count", "name", "ingredients", "unrecognised"))
    label = partial(
        label_recipes, readings=verdicts, lexicon=stage.lexicon, claims=stage.settings.claims
    )
    stage.map(label, stage.shards(RECORDS, CONTENTS), STANDINGS, LABELS, CONFLICTS)

    stage.account_for_recipes(STANDINGS)
    labels = stage.scan(LABELS)
    claims = stage.scan(STANDINGS).select(pl.col("claimed").list.len().sum()).collect().item()
    upheld = labels.select(pl.col("evidence").list.first().ne("ingredients").sum()).collect().item()
    stage.account("claims", claims, upheld, stage.scan(CONFLICTS))
    stage.tally("recipes_by_diet", labels, "diet")
    stage.tally("banned", banned.lazy().filter(status="violates"), "diet")
    stage.tally("varies_by_brand", banned.lazy().filter(status="depends"), "diet")
    if not stage.scan(RECORDS).select(pl.col("complete").all()).collect().item():
        stage.warn("The source's ingredient lists are incomplete, so they prove no hard diet.")
