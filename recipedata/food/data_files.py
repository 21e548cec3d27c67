"""Reads the built-in tables in `data/`. docs/ingredients.md says what each one holds."""

import csv
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")


@cache
def read_toml(name: str) -> dict[str, Any]:
    """A TOML file's contents, which all callers share and none may change."""
    return tomllib.loads((DATA / name).read_text("utf-8"))


def read_csv(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
