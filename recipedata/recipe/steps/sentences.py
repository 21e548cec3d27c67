"""Splits steps into sentences, since some sources give all of them as one paragraph."""

from collections.abc import Iterator

import polars as pl

from recipedata.recipe.patterns import compiled, contains, rewritten

# Stands in for a full stop that ends no sentence. Repaired text has no control characters.
_KEPT_STOP = "\x01"
_ABBREVIATIONS = [
    *("approx.", "Approx.", "Dr.", "e.g.", "i.e.", "Mr.", "Mrs.", "No.", "St."),
    *(" c.", " lb.", " lbs.", " oz.", " pkg.", " tbs.", " tbsp.", " Tbs.", " Tbsp.", " tsp."),
]
_GUARDED = {word: word[:-1] + _KEPT_STOP for word in _ABBREVIATIONS}
# A line break that stands alone is a boundary already, and matching is what costs.
_BOUNDARY = r"""([.!?]["')”’]?)(?:\s{2,}|[^\S\n])(["(“]?\p{Lu})"""


def sentences(steps: pl.Expr) -> pl.Expr:
    """The sentences of a list of steps, as a list. A bare number such as "2." is none."""
    text = steps.list.join("\n")
    guarded = rewritten(text, _GUARDED)
    broken = guarded.str.replace_all(_BOUNDARY, "$1\n$2")
    pieces = broken.str.replace_all(_KEPT_STOP, ".", literal=True).str.split("\n")
    worded = pl.element().filter(pl.element().str.contains(r"\p{L}"))
    return pieces.list.eval(worded.str.strip_chars())


def spans(step: str) -> Iterator[tuple[int, int]]:
    """The start and end of each of the sentences that `sentences` gives for one step."""
    text = compiled(_BOUNDARY).sub(
        lambda found: found[1].ljust(len(found[0]) - len(found[2]), "\n") + found[2],
        rewritten(step, _GUARDED),
    )
    pieces = compiled(r"\S(?:.*\S)?").finditer(text)
    return (piece.span() for piece in pieces if contains(piece[0], r"\p{L}"))
