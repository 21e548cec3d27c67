"""How far a corpus's build got, and what its stages recorded."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic

import polars as pl

from recipedata.engine.gate.outcome import Outcome
from recipedata.engine.pipeline import S, Workspace
from recipedata.engine.summary import Account, Failure, Summary, read_record
from recipedata.engine.workspace.graph import PREPARE
from recipedata.errors import RecipeDataError
from recipedata.tables.declaration import Table


@dataclass(frozen=True)
class Build(Generic[S]):
    workspace: Workspace[S]
    corpus: str
    finished: dict[str, Summary]
    """The stages whose tables may be read, in order."""
    failure: Failure | None = None

    @property
    def stages(self) -> list[str]:
        return list(self.workspace.stages)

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
        return [(stage, text) for stage, one in self.summaries.items() for text in one.warnings]

    @property
    def outcomes(self) -> dict[str, list[Outcome]]:
        return {stage: summary.outcomes for stage, summary in self.summaries.items()}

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
        return self.finished[stage].figures if self.has(stage) else {}

    def account(self, stage: str, subject: str) -> Account | None:
        """The stage's ledger entry for the subject, if it made one."""
        return self.finished[stage].ledger.get(subject) if self.has(stage) else None

    def scan(self, table: Table) -> pl.LazyFrame:
        return self.workspace.scan(self.corpus, table.name)

    def rows(self, table: Table, **values: str) -> list[dict[str, Any]]:
        """The table's rows that have these values in these columns."""
        return self.scan(table).filter(**values).collect().to_dicts()


def last_builds(workspace: Workspace[S], corpus: str | None) -> list[Build[S]]:
    """The corpus's build, or that of each corpus that has one, the failed ones first."""
    corpora = [workspace.corpus(corpus)] if corpus else list(workspace.settings.corpora)
    builds = [last_build(workspace, name) for name in corpora]
    if started := [build for build in builds if build.finished or build.failure]:
        return sorted(started, key=lambda build: build.failure is None)
    named = " or ".join(corpora) or "any corpus"
    raise RecipeDataError(
        f"There is no build of {named} to report on. Run `dvc repro` or `dvc pull`."
    )


def last_build(workspace: Workspace[S], corpus: str) -> Build[S]:
    """The build on disk. What follows a failed or missing stage is stale, and is left out."""
    failure = _failure_to_prepare(workspace) or _failure_of_stage(workspace, corpus)
    finished = {}
    for stage in workspace.stages:
        summary = workspace.summary(corpus, stage)
        if summary is None or (failure and failure.stage in (PREPARE, stage)):
            break
        finished[stage] = summary
    return Build(workspace, corpus, finished, failure)


def _failure_to_prepare(workspace: Workspace[Any]) -> Failure | None:
    """The error that stopped `prepare`, if any. It is not recorded, so this reproduces it."""
    if not workspace.internal("hashes").exists():
        try:
            for corpus in workspace.settings.corpora:
                resolve_name(workspace.pipeline.inputs)(workspace, corpus)
        except RecipeDataError as error:
            return Failure(PREPARE, str(error))
    return None


def _failure_of_stage(workspace: Workspace[Any], corpus: str) -> Failure | None:
    record = workspace.failure(corpus)
    if (failure := read_record(record, Failure)) is None:
        return None
    output = workspace.output(corpus, failure.stage)
    # When the cause is undone, DVC restores the output from its cache and the record stays.
    is_undone = output.exists() and output.stat().st_mtime_ns > record.stat().st_mtime_ns
    return None if is_undone else failure
