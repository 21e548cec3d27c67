"""The record of the models' pipeline."""

from recipedata.engine.pipeline import Lazy, Pipeline
from recipedata.models.settings import ModelSettings
from recipedata.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder="models",
    scripts=SCRIPTS / "models",
    settings=ModelSettings,
    inputs=Lazy("recipedata.models.inputs:input_files"),
    tables=Lazy("recipedata.models.tables:TABLES"),
    release=None,
    report=Lazy("recipedata.models.report:REPORT"),
    facts={"encode": Lazy("recipedata.models.facts:FACTS")},
    check=Lazy("recipedata.models.inputs:check"),
)
