"""The commands that read instructions, and that look a task up in HowToKB."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def tasks(
    file: Annotated[
        Path | None,
        typer.Argument(help="A text file, one instruction a line. Default: standard input."),
    ] = None,
) -> None:
    """Read instructions, and print one JSON object with the tasks of each."""
    from recipedata.files.text import read_lines
    from recipedata.howto.extraction.sentences import tasks_in
    from recipedata.howto.inputs import current_language

    language = current_language().checked()
    texts = read_lines(None if file == Path("-") else file)
    for text, found in zip(texts, tasks_in(texts, language), strict=True):
        answer = {"text": text, "tasks": [task.fields for task in found]}
        sys.stdout.write(f"{json.dumps(answer)}\n")


@app.command()
def howto(
    task: Annotated[str, typer.Argument(help='A verb and its object, as "paint a wall".')],
    release: Annotated[
        Path | None,
        typer.Argument(help="A release of HowToKB. Default: all that this workspace has built."),
    ] = None,
    senses: Annotated[int, typer.Option(min=1, help="How many senses to show at most.")] = 5,
) -> None:
    """Show each sense of a task, with its steps, its tools and what comes before and after."""
    from recipedata.howto.lookup import senses_in_words

    print(senses_in_words(task, release, senses))
