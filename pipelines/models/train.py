"""Train each model through its phases. A run that was stopped goes on from its checkpoints."""

import polars as pl

from recipedata.editors.trained.inputs import base_of
from recipedata.editors.trained.settings import FineTunedDesign, ModelSettings
from recipedata.editors.trained.training import Job, launch
from recipedata.engine.fingerprints import recorded
from recipedata.engine.stage import Stage


def run(stage: Stage[ModelSettings]) -> None:
    workspace, settings = stage.workspace, stage.settings
    designs = settings.designs(stage.corpus)
    for design in designs:
        # PPLM steers the denoising decoder, so the two share one run and its checkpoint.
        trained = "gpt_denoising" if design.model == "pplm" else design.model
        job = Job(
            design=design.model_copy(update={"model": trained}),
            validation=settings.validation_of(design),
            seed=settings.seed,
            code=recorded(workspace, stage.corpus, stage.name)["code"][stage.name],
            encoded=workspace.output(stage.corpus, "encode"),
            checkpoints=workspace.internal("checkpoints") / stage.corpus / trained,
            out=stage.draft / design.model,
            base=base_of(workspace, design) if isinstance(design, FineTunedDesign) else "",
        )
        record = launch(job, settings.launcher)
        for name, phase in record["phases"].items():
            stage.plot(f"{design.model}_{name}", pl.DataFrame(phase.pop("curve")))
            if phase["validation_loss"] is None:
                stage.warn(f"{design.model} has no validation rows for {name}, so no early stop.")
        stage.measure(**{design.model: record})
    stage.account("models", len(designs), len(stage.summary.figures))
