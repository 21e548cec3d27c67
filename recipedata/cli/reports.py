"""The command that opens a build's report."""

import sys
from typing import Annotated

import typer


def report(
    corpus: Annotated[str | None, typer.Argument(help="The corpus. Default: all of them.")] = None,
    browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page, besides printing its path.")
    ] = True,
    data_docs: Annotated[
        bool, typer.Option("--data-docs", help="Show Great Expectations' Data Docs instead.")
    ] = False,
) -> None:
    """Open the last build's report, also after a failed build."""
    import webbrowser

    from recipedata.cli.pipelines import current_workspace
    from recipedata.engine.report.build import last_builds
    from recipedata.engine.report.page import page_of

    write = page_of
    if data_docs:
        from recipedata.engine.report.data_docs import write_data_docs as write

    builds = last_builds(current_workspace(), corpus)
    any_failed = any(build.failure for build in builds)
    for build in builds:
        page = write(build)
        print(f"{build.corpus}: {build.verdict}", file=sys.stderr)
        print(page, flush=True)
        if browser and (build.failure or not any_failed):
            webbrowser.open(page.as_uri())
