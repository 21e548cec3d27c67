"""The commands that read instructions, and that look a task up in HowToKB."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer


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


def howto(
    question: Annotated[
        str, typer.Argument(help='A question or a task, such as "how do I paint a wall?"')
    ],
    release: Annotated[
        Path | None,
        typer.Argument(help="A release of HowToKB. Default: all that this workspace has built."),
    ] = None,
    articles: Annotated[
        int, typer.Option(min=1, help="How many articles to show in full, if several match.")
    ] = 1,
    senses: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="How many senses of the task to show, each with its tools and the tasks before "
            "and after it. Default: 5 if no article matches, and otherwise none.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the steps of the article that answers a question, or else the nearest matches."""
    from recipedata.howto.asking.answers import answer
    from recipedata.howto.asking.display import in_words
    from recipedata.howto.inputs import built_releases, current_language

    language = current_language().checked()
    found = answer(question, [release] if release else built_releases(), language, articles, senses)
    print(json.dumps(found._asdict(), indent=2) if as_json else in_words(found))
