"""The command that labels one recipe or a corpus."""

import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, BinaryIO

import typer


class Format(StrEnum):
    table = auto()
    jsonl = auto()
    csv = auto()
    parquet = auto()


def label(
    file: Annotated[
        Path, typer.Argument(help="One recipe as `edit` takes it, or a corpus's file or folder.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="A file to write. Default: standard output.")
    ] = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="Default: by the name of --out, or table.")
    ] = None,
) -> None:
    """Give recipes' diets, allergens and nutrition, with the reasons."""
    from recipedata.dataset.labelling.output import CAUTION
    from recipedata.files.outputs import check_output, writing

    suffix = out.suffix.lower().removeprefix(".") if out else "txt"
    form = form or {"txt": Format.table, **Format.__members__}.get(suffix)
    if form is None:
        raise typer.BadParameter("Name it .jsonl, .csv, .parquet or .txt, or give --format.")
    if form is Format.parquet and out is None:
        raise typer.BadParameter("Parquet needs a file. Give --out.")
    if out is None:
        _write(file, form, sys.stdout.buffer)
    else:
        check_output(out, [file])
        with writing(out) as draft, draft.open("wb") as stream:
            _write(file, form, stream)
    typer.echo(f"\n{CAUTION}", err=out is not None or form is not Format.table)


def _write(file: Path, form: Format, stream: BinaryIO) -> None:
    from recipedata.dataset.labelling.corpus import label_file
    from recipedata.dataset.labelling.output import write
    from recipedata.dataset.lexicon import current_lexicon, current_limits

    lexicon = current_lexicon().with_every_diet
    # A terminal that shows the labels needs no progress bar among them.
    write(label_file(file, lexicon, current_limits(), stream.isatty()), form, stream, lexicon)
