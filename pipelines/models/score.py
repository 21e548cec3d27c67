"""Score each editor's predictions, and test each baseline against the model."""

from recipedata.dataset.lexicon import load_lexicon
from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.scoring import nested, score
from recipedata.editors.trained.settings import ModelSettings
from recipedata.editors.trained.tables import PREDICTIONS, SCORES
from recipedata.engine.stage import Stage


def run(stage: Stage[ModelSettings]) -> None:
    predictions = stage.scan(PREDICTIONS).collect()
    release = release_of(stage.workspace, stage.corpus).folder
    scores = score(predictions, release, load_lexicon(stage.workspace.top).with_every_diet)
    stage.write(SCORES, scores)

    asked, scored = (rows.n_unique(["task", "editor"]) for rows in (predictions, scores))
    stage.account("editors", asked, scored)
    stage.measure(**nested(scores.filter(group="all")))
