"""Parquet files whose bytes depend on their rows alone."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

# Left to polars, row groups and pages follow the chunks in memory, which follow the thread count.
ROW_GROUP = 25_000


def write(frame: pl.DataFrame, path: Path, *, small: bool = True) -> None:
    """Writes zstd or, unless `small`, lz4, which is half as large again and reads twice as fast."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        frame.rechunk().write_parquet(
            path,
            row_group_size=ROW_GROUP,
            compression="zstd" if small else "lz4",
            compression_level=1 if small else None,
        )
    except pl.exceptions.ComputeError as error:
        # Polars reports a full disk as a file that is "out of specification".
        if found := re.search(r"\(os error (\d+)\)", str(error)):
            raise OSError(int(found[1]), os.strerror(int(found[1])), str(path)) from error
        raise


def scan(files: Sequence[Path]) -> pl.LazyFrame:
    """Reads the files in order. Brackets and `=` in their paths mean nothing."""
    return pl.scan_parquet(list(files), glob=False, hive_partitioning=False)
