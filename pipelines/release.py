"""Put the tables together as a Hugging Face dataset folder, with its card and its report."""

from functools import partial

from recipedata.dataset.checks.leaks import refuse_leaks
from recipedata.dataset.releasing.configs import RELEASE, finish_recipes, overrides_table
from recipedata.dataset.releasing.own_tables import run_own_stages
from recipedata.dataset.schemas.build import (
    COARSE_CONTENTS,
    CONTENTS,
    GROUPS,
    HELD_OUT,
    NUTRITION,
    RECORDS,
    STANDINGS,
)
from recipedata.dataset.schemas.released import OVERRIDES, RECIPES
from recipedata.dataset.settings.build import Settings
from recipedata.engine.releasing.assemble import write_release
from recipedata.engine.stage import Stage


def run(stage: Stage[Settings]) -> None:
    held_out = stage.scan(HELD_OUT).collect()
    finish = partial(finish_recipes, held_out=held_out, limits=stage.settings.critiques)
    stage.map(
        finish,
        stage.shards(RECORDS, CONTENTS, COARSE_CONTENTS, STANDINGS, GROUPS, NUTRITION),
        RECIPES,
    )

    stage.account("recipes", stage.count(RECORDS), stage.count(RECIPES))
    recipes = stage.scan(RECIPES)
    stage.tally("by_split", recipes, "split")
    stage.tally("within_limits", recipes.filter("within_limits"), "partition")
    stage.measure(trainable=recipes.select("trainable").sum().collect().item())

    stage.write(OVERRIDES, overrides_table(stage.workspace.overrides))
    own = run_own_stages(stage)
    stage.validate()
    refuse_leaks(stage, [*RELEASE.configs, *own])
    write_release(stage, own)
