"""The commands that set up and steer a build."""

from pathlib import Path
from typing import Annotated

import typer

CorpusArgument = Annotated[
    str | None, typer.Argument(help="The corpus. It may be left out where there is only one.")
]


def init(
    folder: Annotated[Path, typer.Argument(help="Where the workspace goes.")],
    corpus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=PATH",
            help="A file or folder of recipes, or of wikiHow's articles. Repeat it for more "
            "corpora, or with the same name for more files. Without it, the workspace "
            "builds the demo.",
        ),
    ] = None,
) -> None:
    """Write a workspace, in which `dvc repro` builds the datasets."""
    from recipedata.cli.new_workspace import create
    from recipedata.cli.pipelines import workspaces_at
    from recipedata.howto.pipeline import PIPELINE as HOWTO

    corpora: dict[str, list[Path]] = {}
    for given in corpus or ():
        name, _, path = given.partition("=")
        if not path:
            raise typer.BadParameter(f"{given!r} is not NAME=PATH.", param_hint="--corpus")
        corpora.setdefault(name, []).append(Path(path).expanduser())
    create(folder, corpora)
    print(f"Wrote a workspace in {folder}.")
    for workspace in workspaces_at(folder):
        # The recipes' pipeline cannot be empty, so it keeps the demo when it is given no corpus.
        names = [name for name in workspace.settings.corpora if name in corpora or not corpora]
        if not names:
            continue
        graph = "" if workspace.root == workspace.top else f" {workspace.pipeline.folder}/dvc.yaml"
        needs = "`recipedata fetch language` and " * (workspace.pipeline is HOWTO)
        print(f"To build {', '.join(names)}, run {needs}`dvc repro{graph}` there.")
        print(f"The settings are in {workspace.params.relative_to(folder).as_posix()}.")


def stage(
    name: Annotated[str, typer.Argument(help="The stage, as in dvc.yaml.")],
    corpus: CorpusArgument = None,
) -> None:
    """Run one stage. `dvc repro` calls this."""
    from recipedata.cli.pipelines import current_workspace
    from recipedata.engine import runner

    if name == "prepare":
        runner.prepare(current_workspace())
    else:
        runner.run_stage(current_workspace(), name, corpus)


def upgrade() -> None:
    """Update the workspace to the installed version. Your settings and edits are kept."""
    from recipedata.cli.pipelines import workspaces_at
    from recipedata.dataset.migrations import MIGRATIONS
    from recipedata.engine.workspace.folder import find_top
    from recipedata.engine.workspace.upgrade import upgrade_workspace

    changes = upgrade_workspace(workspaces_at(find_top()), MIGRATIONS)
    print(*changes, "Run `dvc repro`." if changes else "The workspace is up to date.", sep="\n")


def explain(
    subject: Annotated[str, typer.Argument(help="A recipe's id, or an ingredient.")],
    corpus: Annotated[
        str | None, typer.Option(help="The corpus. Default: every corpus that has been built.")
    ] = None,
) -> None:
    """Say how the build treated a recipe or an ingredient, and why."""
    from recipedata.dataset.explain import explanation
    from recipedata.dataset.pipeline import PIPELINE

    print(explanation(PIPELINE.at(), subject, corpus))


def review(
    corpus: CorpusArgument = None,
    pairs: Annotated[int, typer.Option(min=1, help="How many pairs the sheet should have.")] = 200,
) -> None:
    """Write a sample of pairs to a CSV sheet for review. Verdicts already in it are kept."""
    from recipedata.dataset.pipeline import PIPELINE
    from recipedata.dataset.reviewing import extend_sheet

    workspace = PIPELINE.at()
    sheet, added = extend_sheet(workspace, workspace.corpus(corpus), pairs)
    print(f"Added {added:,} pairs to {sheet}.")
    print("Type yes or no in its `verdict` column, save it as CSV, and run `dvc repro`.")
