"""Finds damage in a model's folder that loading would not notice."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from recipedata.editors.trained.settings import NETWORK, WEIGHTS
from recipedata.files.hashes import sha256, sha256_of_text

CARD, SCORES = "README.md", "scores.json"
#: No trained tensor ends in this many zero bytes, which are four numbers.
_ZEROS = 16


def hash_of(file: Path) -> str:
    """Git may check a text file out with other line ends, which is no damage."""
    return sha256_of_text(file) if file.suffix in (".json", ".md", ".txt") else sha256(file)


def changed_files(folder: Path, hashes: Mapping[str, str]) -> Iterator[str]:
    """Says which of the model's files differ from their hashes. Its card and scores may."""
    for name in (name for name in hashes if name not in (CARD, SCORES)):
        if not (folder / name).is_file():
            yield f"{name} is missing"
        elif hash_of(folder / name) != hashes[name]:
            yield f"{name} has changed since it was trained"


def signs_of_damage(folder: Path) -> Iterator[str]:
    """For a folder of format 1, which has no hashes: the damage that its contents give away."""
    for file in (*folder.glob(WEIGHTS), *folder.glob(f"{NETWORK}/*.safetensors")):
        with file.open("rb") as weights:
            weights.seek(-min(_ZEROS, file.stat().st_size), os.SEEK_END)
            if not any(weights.read()):
                yield f"{file.name} ends in zeros, as a copy that was cut short does"
    names = json.loads((folder / "vocabulary.json").read_bytes())
    # The terms are the foods, or for a coarse vocabulary its clusters, in their members' order.
    terms = list(dict.fromkeys(names["members"].values())) or names["foods"]
    if names["terms"] != terms or names["diets"] != sorted(names["diets"]):
        yield "vocabulary.json is not in the order in which it was written"
