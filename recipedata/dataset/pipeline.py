"""Declares the recipes' pipeline to the engine."""

from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder=".",
    scripts=SCRIPTS,
    settings=Settings,
    inputs="recipedata.dataset.inputs:input_files",
    tables="recipedata.dataset.schemas:TABLES",
    release="recipedata.dataset.releasing.configs:RELEASE",
    report="recipedata.dataset.report:REPORT",
    facts={
        **dict.fromkeys(
            ("deduplicate", "vocabulary", "critiques", "release"),
            "recipedata.dataset.checks.facts:FACTS",
        ),
        **dict.fromkeys(
            ("normalize", "diets", "pairs", "baselines"),
            "recipedata.dataset.checks.diet_facts:FACTS",
        ),
    },
    check="recipedata.dataset.preflight:check",
)
