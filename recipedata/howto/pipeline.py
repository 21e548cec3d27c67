"""Declares HowToKB's pipeline to the engine."""

from recipedata.engine.pipeline import Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS
from recipedata.howto.settings import HowToSettings

PIPELINE = Pipeline(
    module=__name__,
    folder="howto",
    scripts=SCRIPTS / "howto",
    settings=HowToSettings,
    inputs="recipedata.howto.inputs:input_files",
    tables="recipedata.howto.tables:TABLES",
    release="recipedata.howto.release:RELEASE",
    report="recipedata.howto.report:REPORT",
    facts=dict.fromkeys(
        ("ingest", "extract", "frames", "vectors", "cluster"), "recipedata.howto.facts:FACTS"
    ),
    check="recipedata.howto.inputs:check",
)
