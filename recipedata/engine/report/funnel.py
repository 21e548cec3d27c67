"""The report's funnel: each stage's rows in and out, with reasons and examples."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from recipedata.engine.report.build import Build
from recipedata.engine.report.topic import Example, Topic


class Rejection(NamedTuple):
    code: str
    words: str
    rows: int
    examples: list[Example]


class Step(NamedTuple):
    stage: str
    subject: str
    note: str
    received: int
    kept: int
    rejections: list[Rejection]


def funnel(build: Build[Any], topic: Topic) -> list[Step]:
    return [
        Step(
            stage,
            subject,
            topic.notes.get(stage, {}).get(subject, ""),
            one.received,
            one.kept,
            list(_rejections(build, topic, stage, subject)),
        )
        for stage, summary in build.summaries.items()
        for subject, one in summary.ledger.items()
    ]


def _rejections(build: Build[Any], topic: Topic, stage: str, subject: str) -> Iterator[Rejection]:
    counts = build.summaries[stage].ledger[subject].reasons
    find = topic.examples.get((stage, subject))
    # A stage that failed has left no tables to take examples from.
    examples = find(build, list(counts)) if counts and find and build.has(stage) else {}
    for code in sorted(counts, key=lambda code: -counts[code]):
        words = topic.reasons.get(code, f"{code.replace('_', ' ').capitalize()}.")
        drawn = [Example(one) if isinstance(one, str) else one for one in examples.get(code, [])]
        yield Rejection(code, words, counts[code], drawn)
