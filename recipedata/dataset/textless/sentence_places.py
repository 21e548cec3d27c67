"""Stores a critique's sentences as places in its recipe's steps, and cuts them out again.

So `fill` does not depend on the rules for sentences, which may have changed since the build.
"""

import polars as pl

from recipedata.errors import RecipeDataError

_KEPT_STOP = "\x01"
_ABBREVIATIONS = [
    *("approx.", "Approx.", "Dr.", "e.g.", "i.e.", "Mr.", "Mrs.", "No.", "St."),
    *(" c.", " lb.", " lbs.", " oz.", " pkg.", " tbs.", " tbsp.", " Tbs.", " Tbsp.", " tsp."),
]
_BOUNDARY = r"""([.!?]["')”’]?)(?:\s{2,}|[^\S\n])(["(“]?\p{Lu})"""


def places_of(sentences: pl.Series, steps: pl.Series) -> pl.Series:
    """For each row, each sentence's start and end in the steps, joined by line breaks."""
    rows = []
    for some, text in zip(sentences.to_list(), steps.list.join("\n"), strict=True):
        places, end = [], 0
        for sentence in some:
            if (start := text.find(sentence, end)) < 0:
                raise RecipeDataError("A critique has a sentence that its recipe's steps lack.")
            end = start + len(sentence)
            places.append([start, end])
        rows.append(places)
    return pl.Series(sentences.name, rows, pl.List(pl.List(pl.UInt32)))


def sentences_at(places: pl.Series, steps: pl.Series) -> pl.Series:
    rows = zip(places.to_list(), steps.list.join("\n"), strict=True)
    sentences = [[text[start:end] for start, end in some] for some, text in rows]
    return pl.Series(places.name, sentences, pl.List(pl.String))


def sentences_without_places(steps: pl.Series) -> pl.Series:
    """The sentences as releases of formats 1 and 2 had them. Their `strip` stored no places.

    Stored releases depend on this rule: do not improve it.
    """
    kept_stops = {word: word[:-1] + _KEPT_STOP for word in _ABBREVIATIONS}
    guarded = steps.list.join("\n").str.replace_many(kept_stops, leftmost=True)
    broken = guarded.str.replace_all(_BOUNDARY, "$1\n$2")
    pieces = broken.str.replace_all(_KEPT_STOP, ".", literal=True).str.split("\n")
    worded = pl.element().filter(pl.element().str.contains(r"\p{L}"))
    return pieces.list.eval(worded.str.strip_chars())
