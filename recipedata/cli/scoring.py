"""The command that scores an editor."""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def evaluate(
    release: Annotated[Path, typer.Argument(help="A release folder, such as release/<corpus>.")],
    predictions: Annotated[
        Path,
        typer.Argument(help="JSON Lines with pair_id or critique_id, ingredients and steps."),
    ],
    against: Annotated[
        Path | None, typer.Option(help="A second editor's predictions, for a paired test.")
    ] = None,
    split: Annotated[str, typer.Option(help="The split that was predicted.")] = "test",
    limit: Annotated[
        int | None, typer.Option(min=1, help="Score only this many examples, the split's first.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Score an editor's predictions on a release's pairs or critiques."""
    from recipedata import evaluation
    from recipedata.evaluation.table import as_text
    from recipedata.recipes.lexicon import current_lexicon

    result = evaluation.evaluate(
        release, predictions, against=against, split=split, limit=limit, lexicon=current_lexicon()
    )
    typer.echo(json.dumps(result, indent=2) if as_json else as_text(result))
    for warning in result["warnings"]:
        typer.echo(f"Warning: {warning}", err=True)
