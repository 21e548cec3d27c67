"""The commands that work on a finished release."""

import typer

app = typer.Typer()
