"""The demo's corpora, which are model-written."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from recipedata.files.hashes import sha256

SAMPLE = Path(__file__).parent
CORPORA = ("foodcom", "recipe1m", "wikihow")


def is_demo(checksums: Iterable[Mapping[str, Any]]) -> bool:
    """Whether every one of a build's input files is the demo's."""
    known = {sha256(file) for corpus in CORPORA for file in (SAMPLE / corpus).iterdir()}
    return all(checksum["sha256"] in known for checksum in checksums)
