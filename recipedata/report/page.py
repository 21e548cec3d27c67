"""Renders a build's report."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from recipedata.workspace.atomic import replace_file
from recipedata.workspace.stage import Stage


def write_report(stage: Stage) -> Path:
    """Writes the report of the build that `stage` ends."""
    workspace, corpus = stage.workspace, stage.corpus
    summaries = {
        name: stage.summary if name == stage.name else workspace.summary(corpus, name)
        for name in workspace.stages(corpus)
    }
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("page.html").render(corpus=corpus, summaries=summaries)
    replace_file(workspace.report(corpus), page)
    return workspace.report(corpus)
