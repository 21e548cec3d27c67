"""Rejected records in words, for a report."""

import tomllib
from pathlib import Path

import polars as pl

REASONS: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
REJECT = pl.format(
    "{}, record {}{}: {}", "file", "position", pl.format(" (id {})", "id").fill_null(""), "detail"
)
