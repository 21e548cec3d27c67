"""The commands that run an editor on a release, and export a release for one."""

from pathlib import Path
from typing import Annotated

import typer

from recipedata.cli.training import SettingsOption, settings_of

#: The exit status if the file is written, and some requests were refused, filtered or failed.
INCOMPLETE = 3

ReleaseArgument = Annotated[
    Path, typer.Argument(help="A release folder, such as release/<corpus>.")
]
ServerOption = Annotated[
    str | None,
    typer.Option(help="An OpenAI-compatible server's address. --editor is then its model's name."),
]
PromptOption = Annotated[
    Path | None, typer.Option(help="A language model's prompt, as a template in place of ours.")
]


def predict(
    release: ReleaseArgument,
    editor: Annotated[
        str,
        typer.Option(
            help="copy, rule, mined, retrieval or consensus; a model's folder; or a Hugging Face "
            "model, as OWNER/NAME."
        ),
    ],
    task: Annotated[str, typer.Option(help="requests, pairs or critiques.")],
    out: Annotated[
        Path, typer.Option(help="The JSON Lines file: a new one, or an earlier output.")
    ],
    split: Annotated[str, typer.Option(help="The split to predict.")] = "test",
    limit: Annotated[
        int | None, typer.Option(help="Predict only a fixed sample of this many examples.")
    ] = None,
    server: ServerOption = None,
    prompt: PromptOption = None,
    settings: SettingsOption = None,
    repairs: Annotated[
        int,
        typer.Option(min=0, help="How often a language model may repair what the score finds."),
    ] = 0,
) -> None:
    """Write an editor's predictions for a release's requests, pairs or critiques."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.editors.display import account
    from recipedata.editors.predicting import write_predictions
    from recipedata.editors.registry import Options
    from recipedata.recipe.outcomes import WITHOUT_TEXT

    made = write_predictions(
        release,
        editor,
        task,
        out,
        split=split,
        limit=limit,
        lexicon=current_lexicon(),
        options=Options(settings_of(settings), server, prompt),
        repairs=repairs,
    )
    count = len(made)
    extent = f", for a sample of the {split} split," if count == limit else ""
    typer.echo(f"Wrote {count:,} prediction{'s' * (count != 1)}{extent} to {out}")
    if "outcome" in made:
        typer.echo(account(made))
        if set(made["outcome"]) & set(WITHOUT_TEXT):
            raise typer.Exit(INCOMPLETE)


def export(
    release: ReleaseArgument,
    to: Annotated[Path, typer.Option(help="The folder in which to write SPLIT.jsonl.")],
    task: Annotated[
        str,
        typer.Option(
            help="edits to fine-tune on, preferences, requests to train with a reward, or the "
            "papers' pairs or critiques."
        ),
    ] = "edits",
    prompt: PromptOption = None,
    close_only: Annotated[bool, typer.Option("--close-only", help="Close pairs only.")] = False,
) -> None:
    """Write a release as chats, to train or prompt a language model."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.editors.language import export
    from recipedata.editors.language.prompt import Prompt

    counts = export.export(release, task, to, Prompt(prompt), current_lexicon(), close_only)
    for split, count in counts.items():
        typer.echo(f"Wrote {count:,} chat{'s' * (count != 1)} to {to / split}.jsonl")
    if task == "pairs":
        advice = "To teach good edits, leave out --task."
        typer.echo(f"Warning: Most targets are other recipes, not edits. {advice}", err=True)
