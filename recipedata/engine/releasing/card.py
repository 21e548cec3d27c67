"""What a dataset card says of its release's tables, and copying a card to another release."""

import re
from pathlib import Path
from typing import NamedTuple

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


def copy_card(source: Path, release: Path, notice: str = "") -> None:
    """Copies the card of `source` into `release`, with this notice under its title."""
    text = _CONTENTS.sub(contents(release), (source / CARD).read_bytes().decode())
    (release / CARD).write_bytes(_NOTICE.sub(lambda _: notice, text, count=1).encode())


def contents(release: Path) -> str:
    """A short hash of the tables. `datasets` keys its cache on the card, which must have it."""
    return sha256_of_texts(in_threads(sha256, sorted(release.glob("*/*.parquet"))))[:16]
