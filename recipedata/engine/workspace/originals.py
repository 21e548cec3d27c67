"""Remembers the files as we shipped them, so that an upgrade can tell which a user has edited."""

import hashlib
import json
from pathlib import Path

from recipedata.engine.workspace.shipped import TEMPLATE
from recipedata.files.atomic import replace_json

RECORD = ".recipedata/originals.json"
RECORDED = ("dvc.yaml", "*/dvc.yaml", "expectations/**/*.json")


def record_originals(root: Path) -> None:
    files = sorted(file for pattern in RECORDED for file in TEMPLATE.glob(pattern))
    replace_json(root / RECORD, {f.relative_to(TEMPLATE).as_posix(): _digest(f) for f in files})


def is_as_shipped(root: Path, name: Path, file: Path) -> bool:
    """Whether `file` has the text that `init` or `upgrade` last wrote under that name."""
    originals = json.loads((root / RECORD).read_bytes()) if (root / RECORD).exists() else {}
    return bool(originals.get(name.as_posix()) == _digest(file))


def same_text(one: Path, other: Path) -> bool:
    return _digest(one) == _digest(other)


def _digest(file: Path) -> str:
    # git may check a file out with other line ends, which is no edit.
    return hashlib.sha256(b"\n".join(file.read_bytes().splitlines())).hexdigest()
