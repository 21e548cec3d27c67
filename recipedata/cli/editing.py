"""The command that edits a recipe by the rules."""

import typer

app = typer.Typer()
