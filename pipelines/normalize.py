"""Strip amounts, units, preparation and brands, leaving each recipe's canonical ingredients."""

from functools import partial

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.normalize.contents import Readings, contents, distinct_lines, read_distinct
from recipedata.recipes.lexicon import lexicon_of
from recipedata.schemas.build import CONTENTS, DETECTIONS, READINGS, RECORDS
from recipedata.settings.recipes import Settings


def run(stage: Stage[Settings]) -> None:
    lexicon = lexicon_of(stage.workspace)
    lines = distinct_lines(stage.scan(RECORDS), stage.scan(DETECTIONS))
    stage.map(partial(read_distinct, lexicon=lexicon), lines, READINGS)
    readings = stage.scan(READINGS)
    recipes = stage.shards(RECORDS, columns=("id", "lines", "steps"))
    foods = Readings(readings.select("line", "kind", "ingredients", "unrecognised"))
    stage.map(partial(contents, readings=foods), recipes, CONTENTS)

    stage.account("recipes", stage.count(RECORDS), stage.count(CONTENTS))
    count, is_food = pl.col("count"), pl.col("kind") == "food"
    is_unknown = pl.any_horizontal(pl.col(list(lexicon.diets)) == "unknown")
    figures = readings.select(
        lines=count.sum(),
        distinct_lines=count.gt(0).sum(),
        skipped_lines=count.filter(~is_food).sum(),
        unknown_lines=count.filter(is_unknown).sum(),
    )
    stage.measure(**figures.collect().row(0, named=True))
