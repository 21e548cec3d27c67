"""Score each editor's predictions, and test whether the editors differ."""

from recipedata.dataset.lexicon import load_lexicon
from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.scoring import nested, score
from recipedata.editors.trained.settings import ModelSettings
from recipedata.editors.trained.shown_answers import with_findings
from recipedata.editors.trained.tables import PREDICTIONS, SCORES, SHOWN_ANSWERS
from recipedata.engine.stage import Stage


def run(stage: Stage[ModelSettings]) -> None:
    predictions = stage.scan(PREDICTIONS).collect()
    release = release_of(stage.workspace, stage.corpus)
    lexicon = load_lexicon(stage.workspace.top).with_every_diet
    scores, p_values = score(predictions, release, lexicon)
    stage.write(SCORES, scores)
    stage.write(SHOWN_ANSWERS, with_findings(predictions, release, lexicon))

    asked, scored = (rows.n_unique(["task", "editor"]) for rows in (predictions, scores))
    stage.account("editors", asked, scored)
    stage.measure(**nested(scores.filter(group="all")), p_values=p_values)
