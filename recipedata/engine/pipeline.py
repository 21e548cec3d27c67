"""`Pipeline` declares a pipeline to the engine, and `Workspace` finds its settings and outputs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ruamel.yaml import YAML

from recipedata.engine.settings import PipelineSettings
from recipedata.engine.summary import SUMMARY, Summary, read_record
from recipedata.engine.workspace.folder import find_top
from recipedata.engine.workspace.graph import Declaration, read_graph
from recipedata.engine.workspace.params import check, editing, parse
from recipedata.errors import RecipeDataError, suggest

if TYPE_CHECKING:
    import polars as pl

    from recipedata.tables.declaration import Table

S = TypeVar("S", bound=PipelineSettings)


@dataclass(frozen=True, eq=False)
class Pipeline(Generic[S]):
    """The fields from `inputs` on name objects as `module:name`.

    They are not imported here, so that only the stages that use one depend on its code.
    """

    module: str
    """The module that has this record as `PIPELINE`."""
    folder: str
    """Where its `dvc.yaml` and `params.yaml` are, from the top of a workspace, which is "."."""
    scripts: Path
    """The folder with a script for each stage."""
    settings: type[S]
    inputs: str
    """A function of the `Workspace` and a corpus. It returns the corpus's input files by role."""
    tables: str
    """A list of every `Table`."""
    release: str | None
    """A `releasing.assemble.ReleasePlan`: the configs and the card. None if it makes no dataset."""
    report: str
    """A `report.topic.Topic`: the report's sections."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """By stage, a dict from tables to functions that add columns for the suite to check. Each
    function takes the rows and the `Stage`."""
    check: str | None = None
    """A function of the `Workspace`. It refuses a wrong setting before any work starts."""

    def at(self, top: Path | None = None) -> "Workspace[S]":
        """The pipeline in the workspace at `top`, or else around the working directory."""
        return Workspace(top or find_top(), self)

    def load_release(self) -> Any:
        if self.release is None:
            raise RecipeDataError(f"The pipeline in {self.folder}/ releases no dataset.")
        return resolve_name(self.release)

    def script(self, stage: str) -> Path:
        return self.scripts / f"{stage}.py"


@dataclass(frozen=True, eq=False)
class Workspace(Generic[S]):
    """One pipeline's settings and outputs. The suites and overrides at `top` are shared."""

    top: Path
    pipeline: Pipeline[S]

    @property
    def root(self) -> Path:
        return self.top / self.pipeline.folder

    @property
    def params(self) -> Path:
        return self.root / "params.yaml"

    @cached_property
    def settings(self) -> S:
        """The validated `params.yaml`, read on first use."""
        return check(parse(self.params, YAML(typ="safe")), self.params, self.pipeline.settings)

    def corpus(self, name: str | None) -> str:
        """The name, checked. With one corpus it may be left out."""
        names = list(self.settings.corpora)
        if name is None and len(names) != 1:
            choice = f"Name one of the corpora: {', '.join(names)}."
            raise RecipeDataError(choice if names else f"{self.params} names no corpus.")
        if name is not None and name not in names:
            for inner in self.root.glob("*/dvc.yaml"):
                if (inner.parent / "build" / name).is_dir():
                    raise RecipeDataError(f"{name} is built in {inner.parent}. Run this there.")
            raise RecipeDataError(f"There is no corpus {suggest(name, names)}")
        return name or names[0]

    def add_corpus(self, name: str, entry: dict[str, Any]) -> None:
        with editing(self.params, self.pipeline.settings) as params:
            params["corpora"].fa.set_block_style()
            params["corpora"][name] = entry
        vars(self).pop("settings", None)

    def resolve(self, path: str) -> Path:
        """A path as `params.yaml` gives it."""
        return self.top / Path(path).expanduser()

    def portable(self, path: Path) -> str:
        """The path as `params.yaml` should give it: from `top` if it is inside, else absolute."""
        # A path inside the workspace moves with it. DVC's experiments cannot follow `../`.
        found, top = path.expanduser().resolve(), self.top.resolve()
        return (found.relative_to(top) if found.is_relative_to(top) else found).as_posix()

    def source_paths(self, corpus: str) -> list[Path]:
        return [self.resolve(path) for path in self.settings.corpora[corpus].paths]

    @property
    def overrides(self) -> Path:
        return self.top / "overrides.csv"

    def suite(self, table: str) -> Path:
        return self.top / "expectations" / f"{table}.json"

    def internal(self, name: str) -> Path:
        """A file of the engine's own. No corpus's name starts with an underscore."""
        return self.root / "build" / f"_{name}"

    def output(self, corpus: str, stage: str) -> Path:
        return self.root / "build" / corpus / stage

    def metrics(self, corpus: str, stage: str) -> Path:
        return self.root / "metrics" / corpus / f"{stage}.json"

    def plot(self, corpus: str, name: str) -> Path:
        return self.root / "plots" / corpus / f"{name}.json"

    def failure(self, corpus: str) -> Path:
        """Where a failed stage's error is saved. It is no DVC output, so DVC does not delete it."""
        return self.root / "build" / corpus / "failure.json"

    def release(self, corpus: str) -> Path:
        return self.root / "release" / corpus

    def report(self, corpus: str) -> Path:
        return self.root / "reports" / f"{corpus}.html"

    @cached_property
    def stages(self) -> dict[str, Declaration]:
        return read_graph(self.root / "dvc.yaml")

    @property
    def last_stage(self) -> str:
        return list(self.stages)[-1]

    @cached_property
    def tables(self) -> dict[str, "Table"]:
        return {table.name: table for table in resolve_name(self.pipeline.tables)}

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
