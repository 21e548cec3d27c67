"""The dataset card, from the schemas and what the stages recorded."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from recipedata.release.papers import beside_papers
from recipedata.schemas import Table
from recipedata.workspace import Workspace
from recipedata.workspace.fingerprints import sha256
from recipedata.workspace.shipped import SAMPLE


class Config(NamedTuple):
    table: Table
    rows: dict[str, int]
    """By split."""

    @property
    def size(self) -> str:
        if len(self.rows) == 1:
            return f"{sum(self.rows.values()):,}"
        return ", ".join(f"{rows:,} {split}" for split, rows in self.rows.items())


def write_card(
    release: Path,
    corpus: str,
    configs: list[Config],
    summaries: Mapping[str, Mapping[str, Any]],
    workspace: Workspace,
) -> None:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["number"] = "{:,}".format
    templates.filters["percent"] = "{:.1%}".format
    files = "".join(map(sha256, sorted(release.glob("*/*.parquet"))))
    sources = json.loads((workspace.fingerprints / "inputs" / corpus / "recipes").read_bytes())
    demo = {sha256(file) for file in SAMPLE.glob("*/*")}
    card = templates.get_template("card.md.jinja").render(
        corpus=corpus,
        configs=configs,
        contents=hashlib.sha256(files.encode()).hexdigest()[:16],
        summaries=summaries,
        comparisons=beside_papers(summaries),
        is_demo=any(source["sha256"] in demo for source in sources),
    )
    (release / "README.md").write_bytes(card.encode())
