"""Time a cold build of HowToKB, then build it again elsewhere and compare the bytes.

    python benchmarks/howto_build.py FOLDER FILE...

The files are one corpus, which is named `corpus`. FOLDER is new, and keeps the two workspaces.
"""

import os
import sys
from pathlib import Path

import typer
from build_speed import measure, show, show_stages

from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import HOWTO
from recipedata.release.manifest import MANIFEST


def build(root: Path, files: list[Path]) -> bytes:
    """The manifest, which has the checksum of every file of the release."""
    create(root, {})
    workspace = HOWTO.at(root)
    workspace.add_corpus("corpus", {"path": [str(file.resolve()) for file in files]})
    before = os.times()
    stages = measure(["dvc", "repro"], workspace.root)
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    show(f"{root.name} build", stages["total"], f"{cpu:.0f} s of CPU")
    show_stages(stages)
    return (workspace.release("corpus") / MANIFEST).read_bytes()


def main(folder: Path, files: list[Path]) -> None:
    if build(folder / "first", files) != build(folder / "second", files):
        sys.exit("The two releases differ.")
    print("The two releases have the same bytes.")


if __name__ == "__main__":
    typer.run(main)
