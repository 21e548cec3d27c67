"""The record of the models' pipeline."""

from recipedata.editors.trained.settings import ModelSettings
from recipedata.engine.pipeline import Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder="models",
    scripts=SCRIPTS / "models",
    settings=ModelSettings,
    inputs="recipedata.editors.trained.inputs:input_files",
    tables="recipedata.editors.trained.tables:TABLES",
    release=None,
    report="recipedata.editors.trained.report:REPORT",
    facts={"encode": "recipedata.editors.trained.facts:FACTS"},
    check="recipedata.editors.trained.inputs:check",
)
