"""Ranks the baseline editors, and finds the part of the edit score that holds each back."""

import re
from typing import Any, NamedTuple

from recipedata.dataset.settings.build import Settings
from recipedata.editors.baselines import BASELINES
from recipedata.engine.report.build import Build
from recipedata.scoring.meanings import costliest_part
from recipedata.scoring.metrics import METRICS, Totals
from recipedata.scoring.score import PARTS, VERSION

#: A critique's scores are under names such as "rule (add, 200 of 1,000)".
_CRITIQUE_NAME = re.compile(r"(.+?)(?: \((\w+)(?:, (.+))?\))?")


class Place(NamedTuple):
    editor: str
    score: float
    is_best: bool
    part: str | None
    """The part that costs it most against the best editor, or the best against a full score."""
    lead: str | None
    """The part in which it gains most on the best editor, if it beats that one in any."""

    @property
    def summary(self) -> str:
        return BASELINES[self.editor].summary if self.editor in BASELINES else ""


def baselines(build: Build[Settings]) -> dict[str, Any] | None:
    if not (scores := build.figures("baselines").get("scores")):
        return None
    pairs = scores.get("pairs", {})
    ranking = _ranking(pairs)
    by_action: dict[tuple[str, str], dict[str, Totals]] = {}
    for name, totals in scores.get("critiques", {}).items():
        found = _CRITIQUE_NAME.fullmatch(name)
        assert found
        by_action.setdefault((found[2] or "", found[3] or ""), {})[found[1]] = totals
    return {
        "ranking": ranking,
        "pairs": {place.editor: pairs[place.editor] for place in ranking} | pairs,
        "critiques": by_action,
        "metrics": METRICS,
        "version": VERSION,
    }


def _ranking(editors: dict[str, Totals]) -> list[Place]:
    scores = {
        name: score for name in editors if (score := editors[name].get("edit_score")) is not None
    }
    ranked, places = sorted(scores, key=lambda name: -scores[name]), []
    for name in ranked:
        is_best = scores[name] == scores[ranked[0]]
        ideal: Totals = dict.fromkeys(PARTS, 1.0) if is_best else editors[ranked[0]]
        part, lead = (
            costliest_part(editors[name], ideal),
            costliest_part(editors[ranked[0]], editors[name]),
        )
        places.append(Place(name, scores[name], is_best, part, lead))
    return places
