"""How far a corpus's build got, and what its stages recorded. Nothing here is about recipes."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.quality.gate import Outcome
from recipedata.schemas import Table
from recipedata.workspace import Workspace
from recipedata.workspace.fingerprints import input_checksums

Summary = dict[str, Any]


class Failure(NamedTuple):
    stage: str
    message: str
    summary: Summary | None = None
    """What the stage had recorded by then."""


@dataclass(frozen=True)
class Build:
    workspace: Workspace
    corpus: str
    finished: dict[str, Summary]
    """The stages whose tables may be read, in order."""
    failure: Failure | None = None

    @property
    def stages(self) -> tuple[str, ...]:
        return self.workspace.stages(self.corpus)

    @property
    def is_complete(self) -> bool:
        return self.has(*self.stages)

    @property
    def summaries(self) -> dict[str, Summary]:
        """Those of the finished stages, and of the one that failed."""
        if self.failure and self.failure.summary:
            return self.finished | {self.failure.stage: self.failure.summary}
        return self.finished

    @property
    def warnings(self) -> list[tuple[str, str]]:
        return [(stage, text) for stage, one in self.summaries.items() for text in one["warnings"]]

    @property
    def outcomes(self) -> dict[str, list[Outcome]]:
        return {
            stage: [Outcome(**outcome) for outcome in summary["expectations"]]
            for stage, summary in self.summaries.items()
        }

    @property
    def verdict(self) -> str:
        if self.failure:
            return f"Failed at {self.failure.stage}"
        if not self.is_complete:
            return f"Stopped before {self.stages[len(self.finished)]}"
        if count := len(self.warnings):
            return f"Passed with {count} warning{'s' * (count > 1)}"
        return "Passed"

    def has(self, *stages: str) -> bool:
        return all(stage in self.finished for stage in stages)

    def figures(self, stage: str) -> dict[str, Any]:
        """What the stage measured, or nothing if it has not finished."""
        return self.finished[stage]["figures"] if self.has(stage) else {}

    def account(self, stage: str, subject: str) -> dict[str, Any] | None:
        """The stage's ledger entry for the subject, if it made one."""
        ledger = self.finished[stage]["ledger"] if self.has(stage) else []
        return next((entry for entry in ledger if entry["subject"] == subject), None)

    def scan(self, table: Table) -> pl.LazyFrame:
        return self.workspace.scan(self.corpus, table.name)


def last_builds(workspace: Workspace, corpus: str | None) -> list[Build]:
    """The corpus's build, or that of each corpus that has one, the failed ones first."""
    corpora = [workspace.corpus(corpus)] if corpus else list(workspace.corpora)
    builds = [last_build(workspace, name) for name in corpora]
    if started := [build for build in builds if build.finished or build.failure]:
        return sorted(started, key=lambda build: build.failure is None)
    raise RecipeDataError(
        f"There is no build of {' or '.join(corpora)} to report on. Run `dvc repro` or `dvc pull`."
    )


def last_build(workspace: Workspace, corpus: str) -> Build:
    """The build on disk. What follows a failed or missing stage is stale, and is left out."""
    failure = _failure_to_prepare(workspace) or _failure_of_stage(workspace, corpus)
    finished = {}
    for stage in workspace.stages(corpus):
        if failure and failure.stage in ("prepare", stage):
            break
        try:
            finished[stage] = workspace.summary(corpus, stage)
        except FileNotFoundError:
            break
    return Build(workspace, corpus, finished, failure)


def _failure_to_prepare(workspace: Workspace) -> Failure | None:
    """`prepare` belongs to no corpus and records no failure, but DVC has deleted its output."""
    if not workspace.fingerprints.exists():
        try:
            for corpus in workspace.corpora:
                input_checksums(workspace, corpus)
        except RecipeDataError as error:
            return Failure("prepare", str(error))
    return None


def _failure_of_stage(workspace: Workspace, corpus: str) -> Failure | None:
    record = workspace.failure(corpus)
    if not record.exists():
        return None
    summary = json.loads(record.read_bytes())
    output = workspace.output(corpus, summary["stage"])
    # When the cause is undone, DVC restores the output from its cache and the record stays.
    if output.exists() and output.stat().st_mtime_ns > record.stat().st_mtime_ns:
        return None
    return Failure(summary["stage"], summary["message"], summary)
