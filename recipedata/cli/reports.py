"""The command that opens a build's report."""

import typer

app = typer.Typer()
