"""The command that scores an editor."""

import typer

app = typer.Typer()
