"""Group reposts into clusters, and lightly edited copies into families."""

from recipedata.duplicates.groups import describe, find_copies, group
from recipedata.duplicates.minhash import signatures
from recipedata.engine.stage import Stage
from recipedata.schemas.build import CONTENTS, GROUPS, RECORDS, SIGNATURES
from recipedata.settings.recipes import Settings


def run(stage: Stage[Settings]) -> None:
    shards = stage.shards(RECORDS, CONTENTS, columns=("id", "ingredients", "steps"))
    stage.map(signatures, shards, SIGNATURES)
    recipes = stage.joined(RECORDS, CONTENTS)
    copies = find_copies(recipes, stage.scan(SIGNATURES).collect(), stage.settings.duplicates)
    groups = group(recipes.select("id", "partition").collect(), copies, stage.settings.seed)
    stage.write_beside(RECORDS, GROUPS, groups)

    stage.account("recipes", stage.count(RECORDS), stage.count(GROUPS))
    stage.measure(**describe(groups))
