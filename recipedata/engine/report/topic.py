"""What a pipeline adds to the verdict, the funnel and the expectations that every report has."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from recipedata.engine.report.build import Build


class Section(NamedTuple):
    name: str
    """Its anchor, and the macro that shows it in the topic's template."""
    title: str
    stage: str
    """The last stage that it reads. It is shown once that has finished."""
    gather: Callable[[Build[Any]], dict[str, Any] | None]
    """The macro's arguments, or None to leave the section out."""


class Finding(NamedTuple):
    """A statement for the top of the page."""

    state: Literal["passed", "warned", "failed"]
    headline: str
    detail: str
    section: str
    """The name of the section that tells more. It is linked if the page has it."""


class Example(NamedTuple):
    """A rejected row."""

    subject: str
    fact: str = ""
    """What decided against this very row."""
    ids: str = ""


Examples = Callable[[Build[Any], Sequence[str]], Mapping[str, Sequence[Example]]]
"""Gives a few rejected rows for each of the reasons."""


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
    about: str = ""
    """Tells a reader who has only the page what it is about."""
    findings: Sequence[Callable[[Build[Any]], Finding | None]] = ()
    """Each is called for every build, also one that failed before its first stage."""
    notes: Mapping[str, Mapping[str, str]] = {}
    """By stage and subject, what the funnel's rows are. Backticks mark code."""
    glossary: Mapping[str, Mapping[str, str]] = {}
    """Groups of words with their meanings. The template has it as `glossary`."""
