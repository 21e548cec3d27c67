"""Declares the recipes' pipeline to the engine."""

from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Lazy, Pipeline
from recipedata.engine.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder=".",
    scripts=SCRIPTS,
    settings=Settings,
    inputs=Lazy("recipedata.dataset.inputs:input_files"),
    tables=Lazy("recipedata.dataset.schemas:TABLES"),
    release=Lazy("recipedata.dataset.releasing.configs:RELEASE"),
    report=Lazy("recipedata.dataset.report:REPORT"),
    facts={
        **dict.fromkeys(
            ("deduplicate", "vocabulary", "critiques", "release"),
            Lazy("recipedata.dataset.checks.facts:FACTS"),
        ),
        **dict.fromkeys(
            ("normalize", "diets", "pairs", "baselines"),
            Lazy("recipedata.dataset.checks.diet_facts:FACTS"),
        ),
    },
    check=Lazy("recipedata.dataset.preflight:check"),
)
