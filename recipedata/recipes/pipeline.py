"""The record of the recipes' pipeline."""

from recipedata.engine.pipeline import Lazy, Pipeline
from recipedata.settings.recipes import Settings
from recipedata.workspace.shipped import SCRIPTS

PIPELINE = Pipeline(
    module=__name__,
    folder=".",
    scripts=SCRIPTS,
    settings=Settings,
    inputs=Lazy("recipedata.recipes.inputs:input_files"),
    tables=Lazy("recipedata.recipes.tables:TABLES"),
    release=Lazy("recipedata.recipes.release:RELEASE"),
    report=Lazy("recipedata.recipes.report:REPORT"),
    facts={
        **dict.fromkeys(
            ("deduplicate", "vocabulary", "critiques", "release"),
            Lazy("recipedata.recipes.facts:FACTS"),
        ),
        **dict.fromkeys(
            ("normalize", "diets", "pairs", "baselines"),
            Lazy("recipedata.recipes.diet_facts:FACTS"),
        ),
    },
    check=Lazy("recipedata.recipes.checks:check"),
)
