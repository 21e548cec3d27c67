"""Stores a text that was derived from a recipe's as the changes that make it, and applies them.

So `fill` does not depend on the rules that derived it, which may have changed since the build.
"""

import re
from collections.abc import Callable

import polars as pl
from rapidfuzz.distance import Indel

#: Each replaces `original[start:end]`. A list of texts is joined by `_BREAK`.
_PATCHES = pl.List(pl.Struct({"start": pl.UInt32, "end": pl.UInt32, "text": pl.String}))
#: No text has it, as reading takes out control characters.
_BREAK = "\x1f"
_TOKEN = re.compile(r"\w+|\W")


def patches_of(derived: pl.Series, originals: pl.Series, mask: Callable[[str], str]) -> pl.Series:
    """For each row, the changes from its original, with their words masked."""
    rows = []
    for texts in zip(originals.to_list(), derived.to_list(), strict=True):
        old, new = (_TOKEN.findall(_as_text(text)) for text in texts)
        rows.append(
            [
                {
                    "start": len("".join(old[: change.src_start])),
                    "end": len("".join(old[: change.src_end])),
                    "text": mask("".join(new[change.dest_start : change.dest_end])),
                }
                for change in Indel.opcodes(old, new)
                if change.tag != "equal"
            ]
        )
    return pl.Series(derived.name, rows, _PATCHES)


def patched(patches: pl.Series, originals: pl.Series, unmask: Callable[[str], str]) -> pl.Series:
    """With another source's text it gives nonsense, which the caller's checksum finds."""
    rows = []
    for some, original in zip(patches.to_list(), originals.to_list(), strict=True):
        text = _as_text(original)
        for patch in reversed(some):
            text = text[: patch["start"]] + unmask(patch["text"]) + text[patch["end"] :]
        rows.append(text if isinstance(original, str) else text.split(_BREAK))
    return pl.Series(patches.name, rows, originals.dtype)


def _as_text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else _BREAK.join(value)
