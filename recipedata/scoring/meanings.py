"""Explains scores to a reader: what each metric means, and which part is behind a gap."""

import tomllib
from pathlib import Path

from recipedata.scoring.metrics import Totals
from recipedata.scoring.score import PARTS

_WORDS = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text("utf-8"))
#: By task, and then by metric.
MEANINGS = {task: _WORDS["every_task"] | _WORDS[task] for task in ("pairs", "critiques")}


def costliest_part(own: Totals, ideal: Totals) -> str | None:
    """The part that is the smallest share of the ideal's, if any is smaller. The parts multiply."""
    shares = {part: (own.get(part) or 0.0) / (ideal.get(part) or 1e-9) for part in PARTS}
    lower = [part for part in PARTS if (own.get(part) or 0.0) < (ideal.get(part) or 0.0)]
    return min(lower, key=shares.__getitem__, default=None)
