"""Where the stage scripts are, and the files that `init` copies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]

# The wheel carries the top of the checkout inside the package, so that git holds one copy.
TEMPLATE = _PACKAGE / "_template" if (_PACKAGE / "_template").is_dir() else _PACKAGE.parent
SCRIPTS = TEMPLATE / "pipelines"
ATTRIBUTES = TEMPLATE / ".gitattributes"
