"""The command that downloads a public corpus, or HowToKB's language resources."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from recipedata.errors import RecipeDataError, suggest


def fetch(
    source: Annotated[
        str,
        typer.Argument(
            help="web, foodcom, foodcom-search-terms, irkaal, recipepairs, recipe1m or language."
        ),
    ],
    pairs: Annotated[
        bool, typer.Option("--pairs", help="With recipepairs, also download its published pairs.")
    ] = False,
) -> None:
    """Download a public corpus into data/, and add it to params.yaml under the same name.

    An empty folder is first made a workspace.

    `language` is not a corpus: it is the parser's model and WordNet, which HowToKB needs.
    """
    if source == "language" and not pairs:
        from recipedata.howto.inputs import current_language
        from recipedata.howto.language.download import fetch_language

        fetch_language(current_language(), typer.echo)
    else:
        _fetch_corpus(source, pairs)


def _fetch_corpus(source: str, pairs: bool) -> None:
    from recipedata.cli.new_workspace import create
    from recipedata.dataset.pipeline import PIPELINE
    from recipedata.dataset.sources.dumps import DUMPS, check_content, download
    from recipedata.dataset.sources.files import RECIPE1M_ACCESS
    from recipedata.engine.workspace.folder import top_around
    from recipedata.files.hashes import sha256

    if source == "recipe1m":
        raise RecipeDataError(
            f"{RECIPE1M_ACCESS} Give that folder as a corpus's `path` in params.yaml."
        )
    if source not in (*DUMPS, "language"):
        valid = suggest(source, [*DUMPS, "recipe1m", "language"])
        raise RecipeDataError(f"There is no source {valid}")
    if pairs and (source == "language" or not DUMPS[source].pairs):
        raise RecipeDataError(f"{source} has no published pairs. Leave out --pairs.")
    if not top_around(here := Path.cwd()) and not any(here.iterdir()):
        create(here, {})
        print(f"Wrote a workspace in {here}.")
    dump, workspace = DUMPS[source], PIPELINE.at()
    files = {"path": dump.file}
    if pairs and dump.pairs:
        files["pairs"] = dump.pairs
    entry = {key: f"data/{source}/{file}" for key, file in files.items()}
    earlier = workspace.settings.corpora.get(source)
    if earlier and earlier.paths != (entry["path"],):
        raise RecipeDataError(
            f"params.yaml has a corpus {source} with another path. Rename or remove it first."
        )

    print(f"{dump.page}\nCredit: {dump.credit}")
    print(f"Terms: {dump.terms} Recipe text belongs to its authors.", flush=True)
    for key, file in files.items():
        path = download(dump, file, workspace.root / "data" / source)
        if dump.content:
            check_content(dump.content, path)
            print(f"{entry[key]}: its content has sha256 {dump.content.sha256}, as expected")
            continue
        digest = sha256(path)
        known = dump.sha256 if key == "path" else None
        print(f"{entry[key]}: sha256 {digest}{', as expected' if digest == known else ''}")
        if known and digest != known:
            print(
                f"Warning: the version that we know has sha256 {known}. The dump may have been "
                f"updated. To download it again, delete {entry[key]}.",
                file=sys.stderr,
            )
    kept = earlier.model_dump(mode="json", exclude_unset=True) if earlier else {}
    if kept | entry != kept:
        workspace.add_corpus(source, kept | entry)
    print(f"The corpus {source} is in params.yaml. Run `dvc repro release@{source}` to build it.")
