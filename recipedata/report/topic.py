"""What a pipeline adds to the verdict, the funnel and the expectations that every report has."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from recipedata.report.build import Build


class Section(NamedTuple):
    name: str
    """Its anchor, and the macro that shows it in the topic's template."""
    title: str
    stage: str
    """The last stage that it reads. It is shown once that has finished."""
    gather: Callable[[Build[Any]], dict[str, Any] | None]
    """The macro's arguments, or None to leave the section out."""


Examples = Callable[[Build[Any], Sequence[str]], dict[str, list[str]]]
"""Gives a few rejected rows, in words, for each of the reasons."""


class Topic(NamedTuple):
    template: Path
    """It has a macro for each section, and may import "parts.html"."""
    opening: Sequence[Section] = ()
    """The sections before the funnel."""
    details: Sequence[Section] = ()
    """The sections after it."""
    reasons: Mapping[str, str] = {}
    """Each reason's code in words."""
    examples: Mapping[tuple[str, str], Examples] = {}
    """By the stage and the subject of a ledger entry."""
