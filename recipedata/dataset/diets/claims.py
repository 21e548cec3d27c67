"""The diets that a recipe says it meets, by its tags or by its title."""

import re
from collections.abc import Iterable

import polars as pl

_GAP = r"[^\p{L}\d]+"


def tagged(tags: Iterable[str]) -> pl.Expr:
    """Whether one of the recipe's `tags` is one of these, whatever its case and punctuation."""
    return pl.col("tags").list.eval(pl.element().str.contains(f"^{_any_of(tags)}$")).list.any()


def titled(wordings: Iterable[str]) -> pl.Expr:
    """Whether the `title` has the wording, with no hedge such as in "Almost Vegan Chili"."""
    wording = _any_of(wordings)
    hedged = (
        rf"(?i)\b(non|not|almost|nearly|mostly|semi|un|can be( made)?|or){_GAP}{wording}\b"
        rf"|\b{wording}{_GAP}(options?|optional|variation|adaptable|or not|ish)\b"
    )
    claiming = pl.when(pl.col("title").str.contains(rf"\b{wording}\b")).then("title")
    return ~claiming.str.contains(hedged).fill_null(True)


def _any_of(phrases: Iterable[str]) -> str:
    patterns = [_GAP.join(re.findall(r"[^\W_]+", phrase)) for phrase in phrases]
    # With no phrases, a pattern that nothing matches.
    return f"(?i:{'|'.join(patterns)})" if patterns else r"(?:\b\B)"
