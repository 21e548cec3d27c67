"""Where the files that are not library code live: stage scripts, and what `init` copies."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
SAMPLE = PACKAGE / "sample"

# The wheel carries the top of the checkout inside the package, so that git holds one copy.
TEMPLATE = PACKAGE / "_template" if (PACKAGE / "_template").is_dir() else PACKAGE.parent
SCRIPTS = TEMPLATE / "pipelines"
