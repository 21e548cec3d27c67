"""What a stage's script works with: the tables before it, and drafts of its own."""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import polars as pl
from tqdm import tqdm

from recipedata.files import parquet
from recipedata.ingredients.lexicon import Lexicon
from recipedata.quality.gate import Outcome, check, stop_on_failure
from recipedata.running import in_threads
from recipedata.schemas import Table
from recipedata.schemas.build import LEDGER, RECORDS
from recipedata.settings.recipes import Settings
from recipedata.workspace.executor import executor_for
from recipedata.workspace.folder import Workspace

Item = TypeVar("Item")
ShardWork = Callable[[pl.DataFrame], pl.DataFrame | tuple[pl.DataFrame, ...]]


@dataclass
class Stage:
    name: str
    corpus: str
    workspace: Workspace
    draft: Path
    """Where the stage writes. It takes its final name once every table has passed its suite."""

    outcomes: list[Outcome] = field(default_factory=list)
    plots: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    _written: dict[Table, None] = field(default_factory=dict)
    _ledger: list[dict[str, Any]] = field(default_factory=list)
    _figures: dict[str, Any] = field(default_factory=dict)
    _warnings: list[str] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def lexicon(self) -> Lexicon:
        return self.workspace.lexicon

    def files(self, table: Table) -> list[Path]:
        if table in self._written:
            return sorted((self.draft / table.name).iterdir())
        return self.workspace.files(self.corpus, table.name)

    def scan(self, table: Table) -> pl.LazyFrame:
        if table is LEDGER:
            return pl.LazyFrame(self._ledger, schema=LEDGER.schema)
        return parquet.scan(self.files(table))

    def count(self, table: Table) -> int:
        return int(self.scan(table).select(pl.len()).collect().item())

    def recipes(self, *tables: Table) -> pl.LazyFrame:
        """Tables that have a row for each recipe, side by side."""
        return pl.concat(self.shards(*tables))

    def shards(self, *tables: Table, columns: Sequence[str] = ("*",)) -> list[pl.LazyFrame]:
        """`recipes`, a shard at a time. Of two columns with one name, the later table's stands."""
        owner = {name: table for table in tables for name in table.columns}
        owned = [[name for name in owner if owner[name] is table] for table in tables]
        return [
            pl.concat(
                [parquet.scan([f]).select(names) for f, names in zip(files, owned, strict=True)],
                how="horizontal",
            ).select(columns)
            for files in zip(*map(self.files, tables), strict=True)
        ]

    def some_recipes(self, ids: pl.Series, *tables: Table, columns: Sequence[str]) -> pl.DataFrame:
        """The `recipes` that have these ids. Only the shards being read are in memory whole."""
        wanted = ids.unique().to_frame("id")

        def chosen(shard: pl.LazyFrame) -> pl.DataFrame:
            rows = shard.collect().join(wanted, on="id", how="semi", maintain_order="left")
            # Until they are copied, the rows' strings keep all their shard's text alive.
            return pl.DataFrame(rows.to_arrow())

        return pl.concat(in_threads(chosen, self.shards(*tables, columns=columns)))

    def write(self, table: Table, frame: pl.DataFrame, shard: int = 0) -> None:
        self._written[table] = None
        _write_shard(table, frame, self.draft, shard)

    def write_per_recipe(self, table: Table, frame: pl.DataFrame) -> None:
        """Writes a row for each recipe, in shards that line up with the records'."""
        sizes = [shard.select(pl.len()).collect().item() for shard in self.shards(RECORDS)]
        start = 0
        for shard, size in enumerate(sizes, 1):
            # Rows too many go to the last shard, where the gate finds them.
            self.write(table, frame.slice(start, size if shard < len(sizes) else None), shard - 1)
            start += size

    def map(
        self, work: ShardWork, shards: Sequence[pl.LazyFrame | pl.DataFrame], *tables: Table
    ) -> None:
        """Writes what `work` makes of each shard as that shard of the tables."""
        self._written |= dict.fromkeys(tables)
        task = partial(_work_on_shard, pickle.dumps(work), tables, self.draft)
        with (
            TemporaryDirectory(dir=self.draft) as scratch,
            executor_for(len(shards), self.draft) as executor,
        ):
            scans = [_stored(rows, Path(scratch, str(n))) for n, rows in enumerate(shards)]
            done = executor.map(task, range(len(scans)), scans)
            for _ in self.progress(done, tables[0].name, total=len(scans)):
                pass

    def progress(self, shards: Iterable[Item], what: str, total: int | None) -> Iterator[Item]:
        yield from tqdm(shards, f"{self.corpus}: {what}", total, unit=" shards", delay=2)

    def account(self, subject: str, received: int, kept: int, reasons: pl.LazyFrame) -> None:
        """Enters rows in the ledger. `reasons` has a `reason` for each row that was turned away."""
        counts = reasons.group_by("reason").len().sort("reason").collect()
        self._ledger.append(
            {
                "subject": subject,
                "received": received,
                "kept": kept,
                "rejected": counts["len"].sum(),
                "reasons": dict(counts.iter_rows()),
            }
        )

    def account_for_recipes(self, table: Table) -> None:
        """Enters a table that keeps every recipe."""
        no_reasons = pl.LazyFrame(schema={"reason": pl.String})
        self.account("recipes", self.count(RECORDS), self.count(table), no_reasons)

    def measure(self, **figures: object) -> None:
        self._figures |= figures

    def tally(self, figure: str, rows: pl.LazyFrame, by: str) -> None:
        """Measures how many rows have each value of a column."""
        self._figures[figure] = dict(rows.group_by(by).len().sort(by).collect().iter_rows())

    def plot(self, name: str, points: pl.DataFrame) -> None:
        self.plots[name] = points.to_dicts()

    def warn(self, *messages: str) -> None:
        """Tells the user now, and again in the summary, the card and the report."""
        self._warnings += messages
        for message in messages:
            print(f"Warning: {self.corpus}: {message}", file=sys.stderr)

    def validate(self) -> None:
        """Checks each table not yet checked against its suite, and stops at a failure."""
        checked = {outcome.table for outcome in self.outcomes}
        for table in (*self._written, LEDGER):
            if table.name not in checked:
                outcomes = check(table, self.workspace.suite(table.name), self)
                self.outcomes += outcomes
                self.warn(*(str(outcome) for outcome in outcomes if outcome.is_warning))
        stop_on_failure(self.outcomes)

    @property
    def metrics(self) -> dict[str, Any]:
        ledger = {row["subject"]: dict(list(row.items())[1:]) for row in self._ledger}
        return ledger | self._figures

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "ledger": self._ledger,
            "figures": self._figures,
            "plots": self.plots,
            "warnings": self._warnings,
            "expectations": [outcome._asdict() for outcome in self.outcomes],
        }


def _stored(rows: pl.LazyFrame | pl.DataFrame, path: Path) -> pl.LazyFrame:
    """Rows reach a worker through storage, and never through a scheduler."""
    if isinstance(rows, pl.LazyFrame):
        return rows
    parquet.write(rows, path, small=False)
    return parquet.scan([path])


def _write_shard(table: Table, frame: pl.DataFrame, draft: Path, shard: int) -> None:
    # Only the last stage's files go into the release as they are.
    file, is_released = draft / table.name / f"{shard:05}.parquet", table.stage == "release"
    parquet.write(table.conform(frame), file, small=is_released)


# Once in each worker, so that what the work has indexed and cached serves its next shard too.
_unpickled: Callable[[bytes], ShardWork] = lru_cache(maxsize=1)(pickle.loads)


def _work_on_shard(
    work: bytes, tables: Sequence[Table], draft: Path, shard: int, rows: pl.LazyFrame
) -> None:
    made = _unpickled(work)(rows.collect())
    for table, frame in zip(tables, made if isinstance(made, tuple) else (made,), strict=True):
        _write_shard(table, frame, draft, shard)
