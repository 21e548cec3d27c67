"""Read each distinct line once, and give each recipe its ingredients, amounts and nutrition."""

from functools import partial

import polars as pl

from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.normalize.contents import (
    Readings,
    contents,
    damaged_sources,
    distinct_lines,
    read_distinct,
)
from recipedata.dataset.normalize.nutrition import WEIGHED
from recipedata.dataset.schemas.build import CONTENTS, DETECTIONS, NUTRITION, READINGS, RECORDS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage


def run(stage: Stage[Settings]) -> None:
    lexicon = lexicon_of(stage.workspace)
    damaged = damaged_sources(stage.scan(RECORDS))
    lines = distinct_lines(stage.scan(RECORDS), stage.scan(DETECTIONS), damaged)
    stage.map(partial(read_distinct, lexicon=lexicon), lines, READINGS)
    readings = stage.scan(READINGS)
    named = ("line", "kind", "ingredients", "unrecognised", "alternatives")
    foods = Readings(readings.select(*named, *WEIGHED))
    min_cover = stage.settings.nutrition.min_cover
    work = partial(contents, readings=foods, lexicon=lexicon, min_cover=min_cover)
    stage.map(work, stage.shards(RECORDS), CONTENTS, NUTRITION)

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
    estimated = stage.scan(NUTRITION).select(pl.col("estimated_calorie").count()).collect().item()
    stage.measure(estimated_recipes=estimated, lost_slashes=bool(damaged))
