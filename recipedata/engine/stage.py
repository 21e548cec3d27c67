"""`Stage`, through which a stage's script reads earlier tables and writes its own."""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

import polars as pl
from tqdm import tqdm

from recipedata.engine.cluster import cluster_executor
from recipedata.engine.code import code_hash
from recipedata.engine.executor import local_executor
from recipedata.engine.fingerprints import Stamps, refuse_saved_files
from recipedata.engine.gate.checker import Checker
from recipedata.engine.gate.checking import check, stop_on_failure
from recipedata.engine.gate.facts import with_common_facts
from recipedata.engine.gate.ledger import LEDGER
from recipedata.engine.pipeline import S, Workspace
from recipedata.engine.summary import Account, Summary
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.tables.declaration import Table
from recipedata.tables.running import in_threads

Item = TypeVar("Item")
ShardWork = Callable[[pl.DataFrame], pl.DataFrame | tuple[pl.DataFrame, ...]]


@dataclass
class Stage(Generic[S]):
    name: str
    corpus: str
    workspace: Workspace[S]
    draft: Path
    """Where the stage writes. It takes its final name once every table has passed its suite."""
    checker: Checker

    summary: Summary = field(default_factory=Summary)
    stamps: Stamps = field(default_factory=dict)
    """The stamps that the user's input files had when the stage began."""
    _written: dict[Table, None] = field(default_factory=dict)

    @property
    def settings(self) -> S:
        return self.workspace.settings

    @property
    def summaries(self) -> dict[str, Summary]:
        """For the last stage: what each stage recorded, in order, and what it has so far."""
        summaries = {}
        for name in self.workspace.stages:
            found = self.summary if name == self.name else self.workspace.summary(self.corpus, name)
            if found is None:
                raise RecipeDataError(f"`{name}` has not run for {self.corpus}. Run `dvc repro`.")
            summaries[name] = found
        return summaries

    def files(self, table: Table) -> list[Path]:
        if table in self._written:
            return sorted((self.draft / table.name).iterdir())
        return self.workspace.files(self.corpus, table.name)

    def scan(self, table: Table) -> pl.LazyFrame:
        if table is LEDGER:
            ledger = self.summary.ledger.items()
            rows = [(subject, one.received, one.kept, one.rejected) for subject, one in ledger]
            lost = pl.col("received") - pl.col("kept") - pl.col("rejected")
            return pl.LazyFrame(rows, LEDGER.schema, orient="row").with_columns(unaccounted=lost)
        return parquet.scan(self.files(table))

    def count(self, table: Table) -> int:
        return int(self.scan(table).select(pl.len()).collect().item())

    def joined(self, *tables: Table) -> pl.LazyFrame:
        """The columns of several tables that have the same rows in the same order."""
        return pl.concat(self.shards(*tables))

    def shards(self, *tables: Table, columns: Sequence[str] = ("*",)) -> list[pl.LazyFrame]:
        """`joined`, one frame for each shard. A repeated column name comes from the later table."""
        owner = {name: table for table in tables for name in table.columns}
        owned = [[name for name in owner if owner[name] is table] for table in tables]
        return [
            pl.concat(
                [parquet.scan([f]).select(names) for f, names in zip(files, owned, strict=True)],
                how="horizontal",
            ).select(columns)
            for files in zip(*map(self.files, tables), strict=True)
        ]

    def rows_with(self, ids: pl.Series, *tables: Table, columns: Sequence[str]) -> pl.DataFrame:
        """The `joined` rows that have these ids. Only the shards being read are in memory whole."""
        wanted = ids.unique().to_frame("id")

        def chosen(shard: pl.LazyFrame) -> pl.DataFrame:
            rows = shard.collect().join(wanted, on="id", how="semi", maintain_order="left")
            # Until they are copied, the rows' strings keep all their shard's text alive.
            return pl.DataFrame(rows.to_arrow())

        return pl.concat(in_threads(chosen, self.shards(*tables, columns=columns)))

    def write(self, table: Table, frame: pl.DataFrame, shard: int = 0) -> None:
        self._written[table] = None
        _write_shard(table, frame, self.draft, shard)

    def write_beside(self, other: Table, table: Table, frame: pl.DataFrame) -> None:
        """Writes `frame`, which has a row for each of `other`'s, in shards of the same sizes."""
        sizes = [shard.select(pl.len()).collect().item() for shard in self.shards(other)]
        start = 0
        for shard, size in enumerate(sizes, 1):
            # Rows too many go to the last shard, where the gate finds them.
            self.write(table, frame.slice(start, size if shard < len(sizes) else None), shard - 1)
            start += size

    def map(
        self, work: ShardWork, shards: Sequence[pl.LazyFrame | pl.DataFrame], *tables: Table
    ) -> None:
        """Runs `work` on each shard in parallel, and writes its results to the `tables`."""
        self._written |= dict.fromkeys(tables)
        task = partial(_work_on_shard, pickle.dumps(work), tables, self.draft)
        is_last = self.name == self.workspace.last_stage
        code = partial(code_hash, self.workspace.pipeline.module, self.name, is_last)
        # The choice changes no output, so it is not a setting that DVC tracks.
        dask = os.environ.get("RECIPEDATA_SCHEDULER")
        workers = cluster_executor(dask, self.draft, code) if dask else local_executor(len(shards))
        with TemporaryDirectory(dir=self.draft) as scratch, workers as executor:
            scans = [_stored(rows, Path(scratch, str(n))) for n, rows in enumerate(shards)]
            done = executor.map(task, range(len(scans)), scans)
            for _ in self.progress(done, tables[0].name, total=len(scans)):
                pass

    def progress(self, shards: Iterable[Item], what: str, total: int | None) -> Iterator[Item]:
        yield from tqdm(shards, f"{self.corpus}: {what}", total, unit=" shards", delay=2)

    def account(
        self, subject: str, received: int, kept: int, rejects: pl.LazyFrame | None = None
    ) -> None:
        """Records how many rows came in and were kept. `rejects` has each other row's `reason`."""
        reasons = {} if rejects is None else _counts(rejects, "reason")
        self.summary.ledger[subject] = Account(received, kept, sum(reasons.values()), reasons)

    def measure(self, **figures: object) -> None:
        self.summary.figures |= figures

    def tally(self, figure: str, rows: pl.LazyFrame, by: str) -> None:
        """Measures how many rows have each value of a column."""
        self.summary.figures[figure] = _counts(rows, by)

    def plot(self, name: str, points: pl.DataFrame) -> None:
        self.summary.plots[name] = points.to_dicts()

    def warn(self, *messages: str, private: bool = False) -> None:
        """Prints warnings, and records them for the report and, unless `private`, for the card."""
        (self.summary.private_notices if private else self.summary.notices).extend(messages)
        self._print_warnings(messages)

    def validate(self) -> None:
        """Checks each table not yet checked against its suite, and stops at a failure."""
        checked = {outcome.table for outcome in self.summary.outcomes}
        facts = self.workspace.pipeline.facts.get(self.name)
        for table in (table for table in (*self._written, LEDGER) if table.name not in checked):
            rows = with_common_facts(table, self.scan)
            if add_facts := facts and resolve_name(facts).get(table):
                rows = add_facts(rows, self)
            outcomes = check(table, rows, self.workspace.suite(table.name), self.checker)
            self.summary.outcomes += outcomes
            self._print_warnings(outcome for outcome in outcomes if outcome.is_warning)
        refuse_saved_files(self.stamps)
        stop_on_failure(self.summary.outcomes)

    def _print_warnings(self, warnings: Iterable[object]) -> None:
        for warning in warnings:
            print(f"Warning: {self.corpus}: {warning}", file=sys.stderr)


def _counts(rows: pl.LazyFrame, by: str) -> dict[str, int]:
    return dict(rows.group_by(by).len().sort(by).collect().iter_rows())


def _stored(rows: pl.LazyFrame | pl.DataFrame, path: Path) -> pl.LazyFrame:
    """Writes rows that are in memory to a file, so that no scheduler has to carry them."""
    if isinstance(rows, pl.LazyFrame):
        return rows
    parquet.write(rows, path, small=False)
    return parquet.scan([path])


def _write_shard(table: Table, frame: pl.DataFrame, draft: Path, shard: int) -> None:
    parquet.write(table.conform(frame), draft / table.name / f"{shard:05}.parquet", small=False)


# Once in each worker, so that what the work has indexed and cached serves its next shard too.
_unpickled: Callable[[bytes], ShardWork] = lru_cache(maxsize=1)(pickle.loads)


def _work_on_shard(
    work: bytes, tables: Sequence[Table], draft: Path, shard: int, rows: pl.LazyFrame
) -> None:
    made = _unpickled(work)(rows.collect())
    for table, frame in zip(tables, made if isinstance(made, tuple) else (made,), strict=True):
        _write_shard(table, frame, draft, shard)
