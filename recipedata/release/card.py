"""The dataset card, from the schemas and what the stages recorded."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from recipedata.files.hashes import sha256
from recipedata.quality.gate import Outcome
from recipedata.release.markdown import render
from recipedata.running import in_threads
from recipedata.schemas import Table

CARD = "README.md"
_CONTENTS = re.compile(r'(?<=description: "Contents )\w+')
_NOTICE = re.compile(r"(?<=<!-- notice -->\n).*?(?=<!-- end of notice -->)", re.DOTALL)


class Card(NamedTuple):
    template: str
    """A file in `templates/` that extends `card.md.jinja`."""
    facts: Mapping[str, object]
    """What it needs besides `corpus`, `configs`, `summaries` and `warnings`."""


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
    card: Card,
    corpus: str,
    configs: Sequence[Listing],
    summaries: Mapping[str, Mapping[str, Any]],
) -> None:
    text = render(
        card.template,
        corpus=corpus,
        configs=configs,
        contents=_contents(release),
        summaries=summaries,
        warnings=[warning for one in summaries.values() for warning in _warnings(one)],
        **card.facts,
    )
    (release / CARD).write_bytes(text.encode())


def copy_card(source: Path, release: Path, notice: str = "") -> None:
    """Gives the release another's card, with this notice under its title."""
    text = _CONTENTS.sub(_contents(release), (source / CARD).read_bytes().decode())
    (release / CARD).write_bytes(_NOTICE.sub(lambda _: notice, text, count=1).encode())


def _contents(release: Path) -> str:
    files = "".join(in_threads(sha256, sorted(release.glob("*/*.parquet"))))
    return hashlib.sha256(files.encode()).hexdigest()[:16]


def _warnings(summary: Mapping[str, Any]) -> Iterator[str]:
    """A card may be public, so it leaves out the values that failed an expectation."""
    outcomes = {str(o): o for o in (Outcome(**fields) for fields in summary["expectations"])}
    for warning in summary["warnings"]:
        if failed := outcomes.get(warning):
            yield f'The table {failed.table} fails "{failed.description or failed.type}".'
        else:
            yield warning
