"""The commands that work on a finished release."""

import json
import tempfile
from pathlib import Path
from typing import Annotated

import typer

CorpusOption = Annotated[
    str | None, typer.Option(help="The corpus. It may be left out where there is only one.")
]
FolderOption = Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder to write to.")]


def verify(folder: Annotated[Path, typer.Argument(help="A release, as release/CORPUS.")]) -> None:
    """Check a release's files against its manifest."""
    from recipedata.release import Release

    manifest = Release(folder, exact=True).manifest
    count = len(manifest.files)
    print(f"{folder} matches its manifest: {count:,} files. It has format {manifest.true_format}.")


def diff(
    old: Annotated[str, typer.Argument(help="A release's folder, or a git revision.")],
    new: Annotated[str, typer.Argument(help="The same.")],
    corpus: CorpusOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
) -> None:
    """Compare two releases row by row, and say which version number to raise."""
    from recipedata.cli.pipelines import current_workspace
    from recipedata.dataset.releasing.configs import RELEASE
    from recipedata.dataset.takedowns.diffing import drop_excluded_examples
    from recipedata.engine.releasing.diff import compare
    from recipedata.engine.releasing.diff_text import changelog
    from recipedata.engine.releasing.revisions import releases_at

    if as_json and markdown:
        raise typer.BadParameter("Give --json or --markdown, not both.")
    with releases_at(old, new, corpus, current_workspace) as (before, after):
        found = compare(before, after, {c.table.name: c.keys for c in RELEASE.configs})
        drop_excluded_examples(found, before, after)
    print(json.dumps(found, indent=2) if as_json else changelog(found, markdown))


def publish(
    repository: Annotated[str, typer.Argument(help="A dataset on the Hub, as OWNER/NAME.")],
    tag: Annotated[str, typer.Argument(help="The version, such as v1.0.0.")],
    corpus: CorpusOption = None,
    public: Annotated[
        bool, typer.Option("--public", help="Publish publicly, without the source's text.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check everything, and change nothing.")
    ] = False,
    delete_others: Annotated[
        bool,
        typer.Option("--delete-others", help="Also delete the files that people added on the Hub."),
    ] = False,
) -> None:
    """Publish an up-to-date release to the Hugging Face Hub. It is private by default."""
    from recipedata.cli.pipelines import current_workspace
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.dataset.textless import strip_and_fill
    from recipedata.engine.releasing import provenance, publishing

    publishing.check_names(repository, tag)
    workspace = current_workspace()
    release = provenance.fresh_release(workspace, workspace.corpus(corpus))
    with tempfile.TemporaryDirectory() as scratch:
        if public:
            strip_and_fill.strip(release, Path(scratch), current_lexicon())
        configs = [config.table.name for config in workspace.pipeline.load_release().configs]
        folder = Path(scratch) if public else release
        options = {"dry_run": dry_run, "delete_others": delete_others}
        print(publishing.publish(folder, repository, tag, configs, **options))


def contamination(
    release: Annotated[Path, typer.Argument(help="A release, as release/CORPUS.")],
    path: Annotated[Path, typer.Argument(help="An outside corpus: a file, a folder or a release.")],
    reader: Annotated[
        str,
        typer.Option(
            metavar="SETTINGS", help="How to read it, if needed: '{columns: {title: Dish}}'."
        ),
    ] = "{}",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every match.")] = False,
) -> None:
    """Say which recipes of an outside corpus have a copy in which of a release's splits."""
    from recipedata.dataset.contamination import search
    from recipedata.dataset.lexicon import current_lexicon

    found = search.contamination(release, path, current_lexicon(), reader)
    print(json.dumps(found, indent=2) if as_json else "\n".join(search.in_words(found)))


def strip(
    release: Annotated[Path, typer.Argument(help="A release, as release/CORPUS.")], to: FolderOption
) -> None:
    """Write a release's ids and labels without the source's text, for sharing."""
    from recipedata.dataset.lexicon import current_lexicon
    from recipedata.dataset.textless import strip_and_fill

    strip_and_fill.strip(release, to, current_lexicon())
    print(f"Wrote {to}. `recipedata fill` restores its text from a copy of the source.")


def fill(
    release: Annotated[Path, typer.Argument(help="A release without text.")],
    source: Annotated[
        list[Path],
        typer.Argument(help="Your copy of its source's files, as NAME=PATH for named sources."),
    ],
    to: FolderOption,
) -> None:
    """Restore a release's text from your own copy of the source."""
    from recipedata.dataset.textless import strip_and_fill

    strip_and_fill.fill(release, source, to)
    print(f"Wrote {to}. Its text matches the release's checksums.")
