"""The command that runs an editor on a release."""

from pathlib import Path
from typing import Annotated

import typer

from recipedata.cli.training import SettingsOption, settings_of

app = typer.Typer()


@app.command()
def predict(
    release: Annotated[Path, typer.Argument(help="A release folder, such as release/<corpus>.")],
    editor: Annotated[
        str,
        typer.Option(
            help="A trained model's folder, or copy, rule, mined, retrieval or consensus."
        ),
    ],
    task: Annotated[str, typer.Option(help="pairs or critiques.")],
    out: Annotated[Path, typer.Option(help="The JSON Lines file to write or replace.")],
    split: Annotated[str, typer.Option(help="The split to predict.")] = "test",
    limit: Annotated[
        int | None, typer.Option(help="Predict only the split's first examples, this many.")
    ] = None,
    settings: SettingsOption = None,
) -> None:
    """Write an editor's predictions for a release's pairs or critiques."""
    from recipedata.predicting import write_predictions
    from recipedata.recipes.lexicon import current_lexicon

    count = write_predictions(
        release,
        editor,
        task,
        out,
        split=split,
        limit=limit,
        lexicon=current_lexicon(),
        settings=settings_of(settings),
    )
    typer.echo(f"Wrote {count:,} prediction{'s' * (count != 1)} to {out}")
