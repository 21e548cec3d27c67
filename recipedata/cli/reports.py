"""The command that opens a build's report."""

import sys
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def report(
    corpus: Annotated[str | None, typer.Argument(help="The corpus. Without it, all.")] = None,
    browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page, besides printing its path.")
    ] = True,
    data_docs: Annotated[
        bool, typer.Option("--data-docs", help="Great Expectations' Data Docs instead.")
    ] = False,
) -> None:
    """Open the last build's report, also after a failed build."""
    import webbrowser

    from recipedata.report.build import last_builds
    from recipedata.report.data_docs import write_data_docs
    from recipedata.report.page import page_of
    from recipedata.workspace import Workspace

    builds = last_builds(Workspace.find(), corpus)
    any_failed = any(build.failure for build in builds)
    for build in builds:
        page = write_data_docs(build) if data_docs else page_of(build)
        print(f"{build.corpus}: {build.verdict}", file=sys.stderr)
        print(page, flush=True)
        if browser and (build.failure or not any_failed):
            webbrowser.open(page.as_uri())
