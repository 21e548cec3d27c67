"""Great Expectations' Data Docs, from the outcomes that the stages recorded.

Its own site loads a dozen scripts and style sheets from the web. So its renderers fill a page of
ours, which loads nothing. No table is checked again, and a failed stage's results are there too.
"""

from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from great_expectations.core import ExpectationSuiteValidationResult, ExpectationValidationResult
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from great_expectations.expectations.metadata_types import FailureSeverity
from great_expectations.render.renderer.page_renderer import ValidationResultsPageRenderer
from great_expectations.render.view.view import DefaultJinjaSectionView
from markupsafe import Markup

from recipedata.engine.gate.outcome import Outcome
from recipedata.engine.report.build import Build
from recipedata.engine.report.filters import observed
from recipedata.engine.report.page import TEMPLATES, asset
from recipedata.files.atomic import replace_file


def write_data_docs(build: Build[Any]) -> Path:
    suites = {
        f"{stage}.{table}": list(outcomes)
        for stage, of_stage in build.outcomes.items()
        for table, outcomes in groupby(of_stage, key=lambda outcome: outcome.table)
    }
    html = TEMPLATES.get_template("data_docs.html").render(
        build=build,
        suites=suites,
        pages={name: _render(name, outcomes) for name, outcomes in suites.items()},
        style=asset("report.css") + asset("data_docs.css"),
    )
    page = build.workspace.failure(build.corpus).with_name("data_docs") / "index.html"
    replace_file(page, html)
    return page


def _render(suite: str, outcomes: list[Outcome]) -> Markup:
    results = ExpectationSuiteValidationResult(
        success=all(outcome.success for outcome in outcomes),
        results=[_result(outcome) for outcome in outcomes],
        suite_name=suite,
    )
    document = ValidationResultsPageRenderer().render(results)
    view: Any = DefaultJinjaSectionView()
    # The first section is a header of icons and links.
    columns = [section.to_json_dict() for section in document.sections[1:]]
    return Markup("".join(view.render({"section": one, "section_loop": {}}) for one in columns))


def _result(outcome: Outcome) -> ExpectationValidationResult:
    # Its templates print descriptions and observed values as raw HTML.
    found: dict[str, Any] = {"observed_value": escape(observed(outcome))}
    if outcome.unexpected is not None and outcome.rows is not None:
        found = {
            "unexpected_count": outcome.unexpected,
            "element_count": outcome.rows,
            "unexpected_percent": 100 * outcome.unexpected / max(outcome.rows, 1),
        }
    configuration = ExpectationConfiguration(
        type=outcome.type,
        kwargs=outcome.kwargs,
        description=escape(outcome.description) or None,
        severity=FailureSeverity(outcome.severity),
    )
    return ExpectationValidationResult(
        success=outcome.success, expectation_config=configuration, result=found
    )
