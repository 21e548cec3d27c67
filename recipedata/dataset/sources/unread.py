"""The files, sheets and lists of a corpus that are not read, and the notices that name them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

LISTING = "unread.tsv"
NAMED = 20
"""How many a notice names."""

MEDIA = "it is a picture, a sound or a video"


class Unread(NamedTuple):
    name: str
    reason: str


def announce(unread: Sequence[Unread], folder: Path) -> list[str]:
    """Lists them all in a file in the stage's folder, and gives a notice for each reason."""
    if unread:
        lines = "".join(f"{name}\t{reason}\n" for name, reason in unread)
        (folder / LISTING).write_bytes(lines.encode(errors="replace"))
    by_reason: dict[str, list[str]] = {}
    for name, reason in unread:
        by_reason.setdefault(reason, []).append(name)
    texts = []
    for reason, names in by_reason.items():
        # A picture is usually named after its recipe.
        shown = [] if reason == MEDIA else names[:NAMED]
        if rest := len(names) - len(shown):
            which = "more" if shown else "of the files"
            shown.append(f"{rest:,} {which}, listed in the ingest stage's {LISTING}")
        texts.append(f"Not read, as {reason}: {', '.join(shown)}.")
    return texts
