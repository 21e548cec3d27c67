"""Parquet files whose bytes depend on their rows alone."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

# Left to polars, row groups and pages follow the chunks in memory, which follow the thread count.
ROW_GROUP = 25_000


def write(frame: pl.DataFrame, path: Path, *, small: bool = True) -> None:
    """A file that need not be `small` is half as large again, and is read in half the time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.rechunk().write_parquet(
        path,
        row_group_size=ROW_GROUP,
        compression="zstd" if small else "lz4",
        compression_level=1 if small else None,
    )


def scan(files: Sequence[Path]) -> pl.LazyFrame:
    """Reads the files in order. Brackets and `=` in their paths mean nothing."""
    return pl.scan_parquet(list(files), glob=False, hive_partitioning=False)
