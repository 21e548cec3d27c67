"""The dataset card, from the schemas and what the stages recorded."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from recipedata.engine.releasing.markdown import render
from recipedata.engine.summary import Summary
from recipedata.files.hashes import sha256, sha256_of_texts
from recipedata.tables.declaration import Table
from recipedata.tables.running import in_threads

CARD = "README.md"
_CONTENTS = re.compile(r'(?<=description: "Contents )\w+')
_NOTICE = re.compile(r"(?<=<!-- notice -->\n).*?(?=<!-- end of notice -->)", re.DOTALL)


class Listing(NamedTuple):
    table: Table
    rows: dict[str, int]
    """By split."""

    @property
    def size(self) -> str:
        if list(self.rows) == ["train"]:
            return f"{self.rows['train']:,}"
        return ", ".join(f"{rows:,} {split}" for split, rows in self.rows.items())


def write_card(
    release: Path,
    template: Path,
    configs: Sequence[Listing],
    summaries: Mapping[str, Summary],
    facts: Mapping[str, object],
) -> None:
    text = render(
        template,
        configs=configs,
        contents=_contents(release),
        summaries=summaries,
        warnings=[text for summary in summaries.values() for text in summary.public_warnings],
        **facts,
    )
    (release / CARD).write_bytes(text.encode())


def copy_card(source: Path, release: Path, notice: str = "") -> None:
    """Copies the card of `source` into `release`, with this notice under its title."""
    text = _CONTENTS.sub(_contents(release), (source / CARD).read_bytes().decode())
    (release / CARD).write_bytes(_NOTICE.sub(lambda _: notice, text, count=1).encode())


def _contents(release: Path) -> str:
    return sha256_of_texts(in_threads(sha256, sorted(release.glob("*/*.parquet"))))[:16]
