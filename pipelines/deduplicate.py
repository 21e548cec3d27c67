"""Group reposts into clusters, and lightly edited copies into families."""

from recipedata.duplicates.groups import describe, find_copies, group
from recipedata.duplicates.minhash import signatures
from recipedata.schemas.build import CONTENTS, GROUPS, RECORDS, SIGNATURES
from recipedata.workspace.stage import Stage


def run(stage: Stage) -> None:
    shards = stage.shards(RECORDS, CONTENTS, columns=("id", "ingredients", "steps"))
    stage.map(signatures, shards, SIGNATURES)
    recipes = stage.recipes(RECORDS, CONTENTS)
    copies = find_copies(recipes, stage.scan(SIGNATURES).collect(), stage.settings.duplicates)
    groups = group(recipes.select("id", "partition").collect(), copies, stage.settings.seed)
    stage.write_per_recipe(GROUPS, groups)

    stage.account_for_recipes(GROUPS)
    stage.measure(**describe(groups))
