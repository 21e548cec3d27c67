"""The command that trains the papers' editors, and the option that changes a trained one."""

from collections.abc import Iterable
from contextlib import suppress
from json import JSONDecodeError, loads
from pathlib import Path
from typing import Annotated, Any

import typer

SettingsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Replaces a model's setting, as in steps=reworded. It may be repeated.",
    ),
]


def settings_of(given: Iterable[str] | None) -> dict[str, Any]:
    """A value is JSON, or else text."""
    settings: dict[str, Any] = {}
    for text in given or ():
        name, _, settings[name] = text.partition("=")
        if not (name and settings[name]) or name in ("folder", "lexicon"):
            raise typer.BadParameter(f"{text!r} is not a setting's NAME=VALUE.", param_hint="--set")
        with suppress(JSONDecodeError):
            settings[name] = loads(settings[name])
    return settings


def train(
    corpus: Annotated[str, typer.Argument(help="The corpus, whose release is built.")],
    preset: Annotated[
        str, typer.Option(help="tiny for a trial, small for a processor, or paper for a GPU.")
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="Without it, share and recipecrit. The papers' fine-tuned baselines are "
            "gpt_multitask, gpt_end_to_end, gpt_prototype, bart_denoising, gpt_denoising and pplm."
        ),
    ] = None,
    release: Annotated[
        Path | None, typer.Option(help="The release's folder, if it is not release/CORPUS.")
    ] = None,
) -> None:
    """Train the papers' editors on a release, into models/trained/CORPUS. A rerun resumes."""
    from recipedata.cli.training_run import enter, reproduce
    from recipedata.engine.workspace.folder import find_top

    enter(top := find_top(), corpus, preset, model or (), release)
    raise typer.Exit(reproduce(top))
