"""Great Expectations' Data Docs, from the outcomes that the stages recorded.

Its own site loads a dozen scripts and style sheets from the web. So its renderers fill a page of
ours, which loads nothing. No table is checked again, and a failed stage's results are there too.
"""

import re
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from markupsafe import Markup

from recipedata.files.atomic import replace_file
from recipedata.quality.gate import Outcome
from recipedata.quality.library import great_expectations
from recipedata.report.build import Build
from recipedata.report.page import TEMPLATES, asset

COUNTS = re.compile(r"([\d,]+) unexpected of ([\d,]+) rows")


def write_data_docs(build: Build) -> Path:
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
    gx = great_expectations()
    passed = sum(outcome.success for outcome in outcomes)
    results = gx.core.ExpectationSuiteValidationResult(
        success=passed == len(outcomes),
        results=[_result(outcome) for outcome in outcomes],
        suite_name=suite,
        statistics={
            "evaluated_expectations": len(outcomes),
            "successful_expectations": passed,
            "unsuccessful_expectations": len(outcomes) - passed,
            "success_percent": 100 * passed / len(outcomes),
        },
        meta={"great_expectations_version": gx.__version__},
    )
    document = gx.render.renderer.ValidationResultsPageRenderer().render(results)
    view = gx.render.view.DefaultJinjaSectionView()
    # The first section is a header of icons and links.
    columns = [section.to_json_dict() for section in document.sections[1:]]
    return Markup("".join(view.render({"section": one, "section_loop": {}}) for one in columns))


def _result(outcome: Outcome) -> Any:  # Great Expectations is imported late, as a plain module.
    gx = great_expectations()
    # Its templates print descriptions and observed values as raw HTML.
    found: dict[str, Any] = {"observed_value": escape(outcome.observed)}
    if counts := COUNTS.fullmatch(outcome.observed):
        unexpected, rows = (int(count.replace(",", "")) for count in counts.groups())
        found = {
            "unexpected_count": unexpected,
            "element_count": rows,
            "unexpected_percent": 100 * unexpected / max(rows, 1),
        }
    configuration = gx.expectations.expectation_configuration.ExpectationConfiguration(
        type=outcome.type,
        kwargs=outcome.kwargs,
        description=escape(outcome.description) or None,
        severity=outcome.severity,
    )
    return gx.core.ExpectationValidationResult(
        success=outcome.success, expectation_config=configuration, result=found
    )
