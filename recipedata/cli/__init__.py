"""The `recipedata` command. Each command imports what it needs late, so that help is instant."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from recipedata.cli import (
    building,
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
from recipedata.errors import RecipeDataError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(building.init)
app.command()(fetch.fetch)
app.command()(building.stage)
app.command()(building.upgrade)
app.command()(building.explain)
app.command()(building.review)
app.command()(labelling.label)
app.command()(ingredients.parse)
app.command()(ingredients.unknown)
for group in (releases, reports, training, predicting, scoring, editing, howto):
    app.add_typer(group.app)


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
