"""The record of the models' pipeline."""

from recipedata.editors.trained.settings import ModelSettings
from recipedata.engine.pipeline import Lazy, Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder="models",
    scripts=SCRIPTS / "models",
    settings=ModelSettings,
    inputs=Lazy("recipedata.editors.trained.inputs:input_files"),
    tables=Lazy("recipedata.editors.trained.tables:TABLES"),
    release=None,
    report=Lazy("recipedata.editors.trained.report:REPORT"),
    facts={"encode": Lazy("recipedata.editors.trained.facts:FACTS")},
    check=Lazy("recipedata.editors.trained.inputs:check"),
)
