"""Score each editor's predictions, and test each baseline against the model."""

from recipedata.engine.stage import Stage
from recipedata.models.inputs import release_of
from recipedata.models.scoring import nested, score
from recipedata.models.settings import ModelSettings
from recipedata.models.tables import PREDICTIONS, SCORES
from recipedata.recipes.lexicon import lexicon_of
from recipedata.recipes.pipeline import PIPELINE as RECIPES


def run(stage: Stage[ModelSettings]) -> None:
    predictions, release = (
        stage.scan(PREDICTIONS).collect(),
        release_of(stage.workspace, stage.corpus),
    )
    scores = score(predictions, release, lexicon_of(RECIPES.at(stage.workspace.top), True))
    stage.write(SCORES, scores)

    asked, scored = (rows.n_unique(["task", "editor"]) for rows in (predictions, scores))
    stage.account("editors", asked, scored)
    stage.measure(**nested(scores.filter(group="all")))
