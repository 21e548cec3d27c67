"""The `recipedata` command. Each command imports what it needs late, so that help is instant."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from recipedata.cli import (
    building,
    checking,
    editing,
    fetch,
    howto,
    ingredients,
    labelling,
    predicting,
    releases,
    reports,
    scoring,
    training,
)
from recipedata.errors import RecipeDataError, half_character

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    building.init,
    fetch.fetch,
    building.stage,
    building.upgrade,
    building.explain,
    building.review,
    labelling.label,
    checking.check,
    ingredients.parse,
    ingredients.unknown,
    releases.verify,
    releases.diff,
    releases.publish,
    releases.contamination,
    releases.strip,
    releases.fill,
    reports.report,
    training.train,
    predicting.predict,
    predicting.export,
    scoring.evaluate,
    scoring.leaderboard,
    editing.edit,
    howto.tasks,
    howto.howto,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(version("recipedata"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Build, validate, version and publish the datasets behind recipe editing."""


def main() -> None:
    # Redirected output on Windows has an encoding that lacks most characters.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (RecipeDataError, OSError) as error:
        sys.exit(f"Error: {error}")
    except UnicodeEncodeError as error:
        if error.reason != "surrogates not allowed":
            raise
        sys.exit(f"Error: The input has {half_character(error)}. Remove it.")
