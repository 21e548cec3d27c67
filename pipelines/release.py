"""Put the tables together as a Hugging Face dataset folder, with its card and its report."""

from functools import partial

from recipedata.release.recipes import finish_recipes, release_recipes
from recipedata.report import write_report
from recipedata.schemas.build import (
    COARSE_CONTENTS,
    CONTENTS,
    GROUPS,
    HELD_OUT,
    RECORDS,
    STANDINGS,
)
from recipedata.schemas.released import RECIPES
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    held_out = stage.scan(HELD_OUT).collect()["family"]
    finish = partial(finish_recipes, held_out=held_out, limits=stage.settings.critiques)
    stage.map(finish, stage.shards(RECORDS, CONTENTS, COARSE_CONTENTS, STANDINGS, GROUPS), RECIPES)

    stage.account_for_recipes(RECIPES)
    recipes = stage.scan(RECIPES)
    stage.tally("within_limits", recipes.filter("within_limits"), "partition")
    stage.measure(trainable=recipes.select("trainable").sum().collect().item())

    stage.validate()
    # The report comes first: if it fails, the last good release is still in place.
    report = write_report(stage)
    print(release_recipes(stage))
    print(f"Report: {report.relative_to(stage.workspace.root).as_posix()}")
