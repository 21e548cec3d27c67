"""The table in which every stage accounts for its rows."""

import polars as pl

from recipedata.tables.declaration import TEXT, Column, Table

LEDGER = Table(
    "ledger",
    stage="",
    description="How many rows a stage received, kept and rejected.",
    key=("subject",),
    columns={
        "subject": Column(TEXT, "What is counted."),
        "received": Column(pl.Int64(), "How many came in."),
        "kept": Column(pl.Int64(), "How many went on."),
        "rejected": Column(pl.Int64(), "How many were turned away, each with a reason."),
    },
)
