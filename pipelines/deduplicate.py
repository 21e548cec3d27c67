"""Group reposts into clusters, and lightly edited copies into families."""

from recipedata.dataset.duplicates.groups import describe, find_copies, group, shared_by_sources
from recipedata.dataset.duplicates.minhash import signatures
from recipedata.dataset.schemas.build import CONTENTS, GROUPS, RECORDS, SIGNATURES
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage


def run(stage: Stage[Settings]) -> None:
    shards = stage.shards(RECORDS, CONTENTS, columns=("id", "ingredients", "steps"))
    stage.map(signatures, shards, SIGNATURES)
    recipes = stage.joined(RECORDS, CONTENTS)
    copies = find_copies(recipes, stage.scan(SIGNATURES).collect(), stage.settings.duplicates)
    groups = group(
        recipes.select("id", "source", "partition").collect(), copies, stage.settings.seed
    )
    stage.write_beside(RECORDS, GROUPS, groups)

    stage.account("recipes", stage.count(RECORDS), stage.count(GROUPS))
    stage.measure(**describe(groups), shared_by_sources=shared_by_sources(groups))
