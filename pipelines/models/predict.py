"""Edit the test pairs and critiques with each model, with its variants, and with the baselines."""

import polars as pl

from recipedata.editing import Editor
from recipedata.engine.stage import Stage
from recipedata.models.editors import editor_of
from recipedata.models.inputs import files_of, read, release_of
from recipedata.models.scoring import BASELINES, TASK_OF, variants
from recipedata.models.settings import WEIGHTS, ModelSettings
from recipedata.models.tables import PREDICTIONS
from recipedata.models.training import load_model
from recipedata.models.vocabulary import Vocabulary
from recipedata.predicting import predictions_of
from recipedata.recipes.lexicon import lexicon_of
from recipedata.recipes.pipeline import PIPELINE as RECIPES


def run(stage: Stage[ModelSettings]) -> None:
    workspace, corpus = stage.workspace, stage.corpus
    release, lexicon = release_of(workspace, corpus), lexicon_of(RECIPES.at(workspace.top), True)
    vocabulary = Vocabulary.load(workspace.output(corpus, "encode"))
    made, asked = [PREDICTIONS.empty()], 0
    for design in stage.settings.designs(corpus):
        name, task = design.model, TASK_OF[design.model]
        if not files_of(release, task, ["test"]):
            stage.warn(f"The release has no test {task}, so {name} is not scored.")
            continue
        model = load_model(design, vocabulary, workspace.output(corpus, "train") / name / WEIGHTS)
        editors: dict[str, Editor | str] = {
            variant: editor_of(model, settings, lexicon)
            for variant, settings in variants(name, stage.settings.editing(name))
        }
        editors |= {baseline: baseline for baseline in BASELINES[task]}
        for label, editor in editors.items():
            answers = predictions_of(release, editor, task, lexicon=lexicon)
            named = answers.with_columns(
                task=pl.lit(task), editor=pl.lit(label), example=pl.first()
            )
            made.append(PREDICTIONS.conform(named))
        asked += len(editors) * len(read(release, task, ["test"]))
    stage.write(PREDICTIONS, pl.concat(made))
    stage.account("requests", asked, stage.count(PREDICTIONS))
