"""Declares HowToKB's pipeline to the engine."""

from recipedata.engine.pipeline import Lazy, Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS
from recipedata.howto.settings import HowToSettings

PIPELINE = Pipeline(
    module=__name__,
    folder="howto",
    scripts=SCRIPTS / "howto",
    settings=HowToSettings,
    inputs=Lazy("recipedata.howto.inputs:input_files"),
    tables=Lazy("recipedata.howto.tables:TABLES"),
    release=Lazy("recipedata.howto.release:RELEASE"),
    report=Lazy("recipedata.howto.report:REPORT"),
    facts=dict.fromkeys(
        ("ingest", "extract", "frames", "vectors", "cluster"), Lazy("recipedata.howto.facts:FACTS")
    ),
    check=Lazy("recipedata.howto.inputs:check"),
)
