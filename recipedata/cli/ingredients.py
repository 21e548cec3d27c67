"""Commands that read ingredient lines."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer


def parse(
    file: Annotated[
        Path | None,
        typer.Argument(help="A text file, one ingredient a line. Default: standard input."),
    ] = None,
) -> None:
    """Read ingredient lines, and print one JSON object for each."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.files.text import read_lines
    from recipedata.recipe.lines import parse as parse_lines

    lexicon = current_lexicon()
    lines = read_lines(None if file == Path("-") else file)
    batch = 20_000
    for start in range(0, len(lines), batch):
        answers = parse_lines(lines[start : start + batch], lexicon)
        sys.stdout.writelines(f"{json.dumps(answer)}\n" for answer in answers)


def unknown(
    corpus: Annotated[
        str | None, typer.Argument(help="A corpus of this workspace. Default: all of them.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many names to list.")] = 30,
) -> None:
    """List the commonest unrecognised foods, with an example line and similar known foods."""
    import polars as pl

    from recipedata.dataset.lexicon import lexicon_of
    from recipedata.dataset.pipeline import PIPELINE
    from recipedata.files.terminal import plain, table
    from recipedata.food.lexicon.curation import commonest_unknown

    workspace = PIPELINE.at()
    corpora = workspace.settings.corpora if corpus is None else [workspace.corpus(corpus)]
    readings = pl.concat(
        workspace.scan(name, "readings").select("line", "unrecognised", "count") for name in corpora
    )
    found = commonest_unknown(readings, lexicon_of(workspace), top)
    if found.is_empty():
        typer.echo("Every line was recognised.")
        return
    rows = [
        (f"{count:,}", plain(name), repr(line), ", ".join(near))
        for name, count, line, near in found.iter_rows()
    ]
    typer.echo(table(rows, ("Lines", "Name", "Commonest line", "Near entries"), "><<<", "plain"))
    typer.echo("\nAdd a name to overrides.csv as an entry or a synonym, then run `dvc repro`.")
