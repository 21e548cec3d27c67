"""The commands that score editors."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from recipedata.cli.predicting import INCOMPLETE, PromptOption, ReleaseArgument, ServerOption
from recipedata.cli.training import SettingsOption, settings_of


def evaluate(
    release: ReleaseArgument,
    predictions: Annotated[
        list[Path],
        typer.Argument(
            help="JSON Lines with request_id, pair_id or critique_id, and ingredients and steps or "
            "text. Several files are ranked."
        ),
    ],
    against: Annotated[
        Path | None, typer.Option(help="A second editor's predictions, for a paired test.")
    ] = None,
    split: Annotated[str, typer.Option(help="The split that was predicted.")] = "test",
    limit: Annotated[
        int | None, typer.Option(min=1, help="Score only the sample that `predict --limit` takes.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the ranking as Markdown.")
    ] = False,
) -> None:
    """Score editors' predictions on a release's requests, pairs or critiques."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.scoring import evaluation, ranking
    from recipedata.scoring.table import as_text

    lexicon = current_lexicon()
    if markdown and as_json:
        raise typer.BadParameter("Give either --json or --markdown.")
    if markdown or len(predictions) > 1:
        if against:
            raise typer.BadParameter(
                "--against compares two files, and cannot be used with a ranking."
            )
        results = ranking.leaderboard(release, ranking.named(predictions), split, limit, lexicon)
        shown = json.dumps(results, indent=2) if as_json else ranking.as_table(results, markdown)
    else:
        result = evaluation.evaluate(
            release, predictions[0], against=against, split=split, limit=limit, lexicon=lexicon
        )
        results, shown = [result], json.dumps(result, indent=2) if as_json else as_text(result)
    _show(shown, results)


def leaderboard(
    release: ReleaseArgument,
    editors: Annotated[list[str], typer.Argument(help="Any that `predict --editor` takes.")],
    limit: Annotated[
        int | None, typer.Option(min=1, help="Ask only a fixed sample of this many requests.")
    ] = None,
    to: Annotated[Path, typer.Option(help="The folder for their predictions.")] = Path(
        "predictions"
    ),
    server: ServerOption = None,
    prompt: PromptOption = None,
    settings: SettingsOption = None,
) -> None:
    """Run editors on a release's test requests, and print their ranking as Markdown.

    --server, --prompt and --set apply to every editor but the baselines.
    """
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.editors.predicting import write_each
    from recipedata.editors.registry import Options
    from recipedata.recipe.outcomes import WITHOUT_TEXT
    from recipedata.scoring import ranking

    lexicon, options = current_lexicon(), Options(settings_of(settings), server, prompt)
    files = write_each(release, editors, to, limit, lexicon, options)
    results = ranking.leaderboard(release, files, "test", limit, lexicon)
    _show(ranking.as_table(results, markdown=True), results)
    if any(one["outcomes"][outcome] for one in results for outcome in WITHOUT_TEXT):
        raise typer.Exit(INCOMPLETE)


def _show(shown: str, results: list[dict[str, Any]]) -> None:
    typer.echo(shown)
    for warning in dict.fromkeys(warning for one in results for warning in one["warnings"]):
        typer.echo(f"Warning: {warning}", err=True)
