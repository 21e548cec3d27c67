"""`Pipeline` declares a pipeline to the engine, and `Workspace` reads what it has built."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from recipedata.engine.summary import SUMMARY, Summary, read_record
from recipedata.engine.workspace.folder import PipelineFolder, S
from recipedata.engine.workspace.graph import Declaration, read_graph
from recipedata.errors import RecipeDataError

if TYPE_CHECKING:
    import polars as pl

    from recipedata.tables.declaration import Table

T = TypeVar("T")


@dataclass(frozen=True)
class Lazy(Generic[T]):
    """Names an object as `module:name`. Only the stages that load it depend on its code."""

    target: str

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]

    def load(self) -> T:
        return cast(T, pkgutil.resolve_name(self.target))


@dataclass(frozen=True, eq=False)
class Pipeline(Generic[S]):
    module: str
    """The module that has this record as `PIPELINE`."""
    folder: str
    """Where its `dvc.yaml` and `params.yaml` are, from the top of a workspace."""
    scripts: Path
    """The folder with a script for each stage."""
    settings: type[S]
    inputs: Lazy[Callable[["Workspace[S]", str], dict[str, list[Path]]]]
    """Gives the files that a corpus is built from, by role."""
    tables: Lazy[Sequence["Table"]]
    release: Lazy[Any] | None
    """A `releasing.assemble.ReleasePlan`: the configs and the card. None if it makes no dataset."""
    report: Lazy[Any]
    """A `report.topic.Topic`: the report's sections."""
    facts: Mapping[str, Lazy[Mapping["Table", Callable[..., "pl.LazyFrame"]]]] = field(
        default_factory=dict
    )
    """By stage and table: adds columns for the suite to check, given the rows and the `Stage`."""
    check: Lazy[Callable[["Workspace[S]"], None]] | None = None
    """Refuses a wrong setting before any work starts."""

    def at(self, top: Path) -> "Workspace[S]":
        return Workspace(top, self.folder, self.settings, self)

    def load_release(self) -> Any:
        if self.release is None:
            raise RecipeDataError(f"The pipeline in {self.folder}/ releases no dataset.")
        return self.release.load()

    def script(self, stage: str) -> Path:
        return self.scripts / f"{stage}.py"


@dataclass(frozen=True, eq=False)
class Workspace(PipelineFolder[S]):
    """A pipeline in a workspace, and what it has built there."""

    pipeline: Pipeline[S]

    @cached_property
    def stages(self) -> dict[str, Declaration]:
        return read_graph(self.root / "dvc.yaml")

    @property
    def last_stage(self) -> str:
        return list(self.stages)[-1]

    @cached_property
    def tables(self) -> dict[str, "Table"]:
        return {table.name: table for table in self.pipeline.tables.load()}

    def summary(self, corpus: str, stage: str) -> Summary | None:
        """None if this version has not built the stage."""
        return read_record(self.output(corpus, stage) / SUMMARY, Summary)

    def files(self, corpus: str, table: str) -> list[Path]:
        """The shards of a table that a stage has built."""
        folder = self.output(corpus, self.tables[table].stage) / table
        if not folder.is_dir():
            raise RecipeDataError(f"{corpus} has no table {table!r} yet. Run `dvc repro`.")
        return sorted(folder.iterdir())

    def scan(self, corpus: str, table: str) -> "pl.LazyFrame":
        from recipedata.files.parquet import scan

        return scan(self.files(corpus, table))
