"""The command that edits a recipe, by the rules or with a model."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from recipedata.cli.predicting import PromptOption, ServerOption
from recipedata.cli.training import SettingsOption, settings_of


def edit(
    recipe: Annotated[
        Path, typer.Argument(help="One recipe: plain text, JSON, JSON-LD or a saved web page.")
    ],
    diet: Annotated[
        list[str] | None, typer.Option(help="A diet to meet, such as dairy_free.")
    ] = None,
    add: Annotated[list[str] | None, typer.Option(help="A food, or a whole line, to add.")] = None,
    remove: Annotated[
        list[str] | None, typer.Option(help="A food to remove, with every kind of it.")
    ] = None,
    editor: Annotated[
        str | None,
        typer.Option(
            help="Edit with a model, not the rules: a folder or a Hugging Face OWNER/NAME."
        ),
    ] = None,
    server: ServerOption = None,
    prompt: PromptOption = None,
    settings: SettingsOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not text.")] = False,
) -> None:
    """Edit a recipe, and show the changes and caveats. Options may be repeated."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.editors import edit as editing
    from recipedata.editors.baselines import Corpus
    from recipedata.editors.display import as_text
    from recipedata.editors.registry import Options, find_editor

    if not editor and (settings or server or prompt):
        raise typer.BadParameter("--set, --server and --prompt need a model, from --editor.")
    lexicon, options = current_lexicon(), Options(settings_of(settings), server, prompt)
    edited = editing.edit(
        recipe,
        diet=diet or (),
        add=add or (),
        remove=remove or (),
        editor=find_editor(editor or "rule", Corpus(lexicon), options=options),
        lexicon=lexicon,
    )
    print(json.dumps(asdict(edited), indent=2) if as_json else as_text(edited))
