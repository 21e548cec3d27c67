"""Splits steps into sentences, since some sources give all of them as one paragraph."""

import polars as pl

# Stands in for a full stop that ends no sentence. Repaired text has no control characters.
_KEPT_STOP = "\x01"
_ABBREVIATIONS = [
    *("approx.", "Approx.", "Dr.", "e.g.", "i.e.", "Mr.", "Mrs.", "No.", "St."),
    *(" c.", " lb.", " lbs.", " oz.", " pkg.", " tbs.", " tbsp.", " Tbs.", " Tbsp.", " tsp."),
]
# A line break that stands alone is a boundary already, and matching is what costs.
_BOUNDARY = r"""([.!?]["')”’]?)(?:\s{2,}|[^\S\n])(["(“]?\p{Lu})"""


def sentences(steps: pl.Expr) -> pl.Expr:
    """The sentences of a list of steps, as a list. A bare number such as "2." is none."""
    text = steps.list.join("\n")
    guarded = text.str.replace_many({a: a[:-1] + _KEPT_STOP for a in _ABBREVIATIONS}, leftmost=True)
    broken = guarded.str.replace_all(_BOUNDARY, "$1\n$2")
    pieces = broken.str.replace_all(_KEPT_STOP, ".", literal=True).str.split("\n")
    worded = pl.element().filter(pl.element().str.contains(r"\p{L}"))
    return pieces.list.eval(worded.str.strip_chars())
