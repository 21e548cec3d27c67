"""Commands that read ingredient lines."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from recipedata.errors import RecipeDataError


def parse(
    file: Annotated[
        Path | None,
        typer.Argument(help="A UTF-8 text file, one ingredient a line. Default: standard input."),
    ] = None,
) -> None:
    """Read ingredient lines, and print one JSON object for each."""
    from recipedata.ingredients.parsing import parse as parse_lines
    from recipedata.workspace import current_lexicon

    lexicon = current_lexicon()
    lines = _lines(None if file == Path("-") else file)
    batch = 20_000
    for start in range(0, len(lines), batch):
        answers = parse_lines(lines[start : start + batch], lexicon)
        sys.stdout.writelines(f"{json.dumps(answer)}\n" for answer in answers)


def _lines(file: Path | None) -> list[str]:
    source = file or "Standard input"
    try:
        text = (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig")
    except OSError as error:
        raise RecipeDataError(f"Cannot read {source}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RecipeDataError(f"{source} is not UTF-8 at line {line}. Save it as UTF-8.") from error
    if "\0" in text:
        raise RecipeDataError(f"{source} has NUL bytes, as UTF-16 does. Save it as UTF-8.")
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]


def unknown(
    corpus: Annotated[
        str | None, typer.Argument(help="A corpus of this workspace. Default: all of them.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many names to list.")] = 30,
) -> None:
    """List the commonest foods that the lexicon lacks, with an example line and near entries."""
    import polars as pl
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from recipedata.ingredients.lexicon.curation import commonest_unknown
    from recipedata.workspace import Workspace, current_lexicon

    workspace = Workspace.find()
    corpora = list(workspace.settings.corpora)
    if corpus is not None and corpus not in corpora:
        raise RecipeDataError(f"There is no corpus {corpus!r}. Choose from {', '.join(corpora)}.")
    readings = pl.concat(
        workspace.scan(name, "readings").select("line", "unrecognised", "count")
        for name in ([corpus] if corpus else corpora)
    )
    found = commonest_unknown(readings, current_lexicon(), top)
    if found.is_empty():
        typer.echo("Every line was recognised.")
        return
    table = Table("Lines", "Name", "Commonest line", "Near entries", box=None)
    for name, count, line, near in found.iter_rows():
        table.add_row(*map(Text, (f"{count:,}", name, repr(line), ", ".join(near))))
    Console().print(table)
    typer.echo("\nAdd a name to overrides.csv as an entry or a synonym, then run `dvc repro`.")
