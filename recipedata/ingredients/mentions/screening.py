"""Pick out, in polars, the few steps that are worth a close reading.

Each screen may pass too much, but never drops a step in which the reading would find something.
"""

import string
from collections.abc import Collection, Iterable
from functools import lru_cache

import polars as pl

from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import NOUN_CUE, SERVING
from recipedata.ingredients.mentions.phrases import Phrasebook, inflections
from recipedata.ingredients.mentions.short_forms import (
    LOOSE,
    Handle,
    handle,
    handles,
    sources,
    unmarked,
)
from recipedata.ingredients.verdicts import Verdict
from recipedata.ingredients.words import Words, key, split

# One table does what `split` does, five times as fast as NFD and regular expressions.
_ACCENTED = map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00)))
_FOLDS = (
    {letter: "".join(split(letter)) for letter in _ACCENTED if letter.islower()}
    | dict.fromkeys(string.punctuation + string.digits, " . ")
    | dict.fromkeys(("'", "’", *map(chr, range(0x300, 0x370))), "")
    | {" ": "  ", "-": "  ", "&": " and "}
)


def _folded(text: pl.Expr) -> pl.Expr:
    """Text in which each word has a space of its own on both sides, as `_padded` patterns need."""
    lower = text.str.to_lowercase().str.replace_all(r"[\s\-‐‑]{2,}|[[\s‐‑]--\x20]", " ")
    plain = lower.str.replace_all(r"[^\x00-\x7f\p{L}\p{M}’]| '", " . ")
    return pl.format(" {} ", plain.str.replace_many(_FOLDS))


def _padded(words: Iterable[str]) -> str:
    return f" {'  '.join(words)} "


def ways_to_say(ingredients: Collection[str], book: Phrasebook) -> frozenset[Handle]:
    """All that a step may say and mean one of these ingredients, listed or not."""
    plain = {unmarked(name, book) for name in ingredients}
    narrower = (e for e in set(book.entries.values()) if plain & book.lexicon.kinds(e))
    return frozenset[Handle](narrower).union(*(handles(name, book) for name in ingredients))


def steps_that_say(
    steps: pl.DataFrame, wanted: frozenset[Handle], book: Phrasebook
) -> pl.DataFrame:
    phrases = [words for words, entry in book.entries.items() if entry in wanted]
    phrases += [words for words in wanted if isinstance(words, tuple) and words]
    last_words = {_padded([word]) for words in phrases for word in inflections(words[-1])}
    if not last_words:
        return steps.clear()
    return steps.lazy().filter(_folded(pl.col("text")).str.contains_any([*last_words])).collect()


def is_doubtful(name: str, book: Phrasebook) -> bool:
    return any(book.lexicon.verdict(name, diet)[0] != Verdict.ok for diet in book.lexicon.diets)


@lru_cache(maxsize=4)
def doubtful_entries(book: Phrasebook) -> frozenset[str]:
    return frozenset(entry for entry in set(book.entries.values()) if is_doubtful(entry, book))


@lru_cache(maxsize=4)
def _patterns(book: Phrasebook) -> pl.DataFrame:
    """Each written form of each spelling, longest first.

    `cleared_by` has the entries that would account for a doubtful one, if listed. `cue` is a
    pattern that its step must match too.
    """
    written = {tuple(split(text)) for text in book.lexicon.spellings()}
    rows: dict[str, tuple[list[str] | None, str | None]] = {}
    for words in sorted(written.union(book.entries, usage.NOT_FOODS)):
        stems = key(" ".join(words))
        entry = book.entries.get(stems)
        row: tuple[list[str] | None, str | None] = (None, None)
        if entry in doubtful_entries(book) and not (stems in usage.VAGUE or stems in usage.PARTS):
            alone = (spans[0] for spans in sources(stems, book) if len(spans) == 1)
            made_of = (handle(stems[first:stop], book) for first, stop in alone)
            row = ([e for e in (entry, *made_of) if isinstance(e, str)], _cue(stems))
        rows |= {_padded((*words[:-1], last)): row for last in inflections(stems[-1])}
    return pl.DataFrame(
        [(pattern, *rows[pattern]) for pattern in sorted(rows, key=lambda p: (-len(p), p))],
        schema={"pattern": pl.String, "cleared_by": pl.List(pl.String), "cue": pl.String},
        orient="row",
    )


def _cue(words: Words) -> str:
    if words in usage.DISHES:
        return f"(?i){SERVING}"
    return f"(?i){NOUN_CUE}(?:{'|'.join(inflections(words[0]))})" if words in usage.VERBS else ""


def suspect_steps(steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook) -> pl.DataFrame:
    """The steps that name a doubtful food which their recipe's list does not account for."""
    patterns = _patterns(book)
    found = _folded(pl.col("text")).str.extract_many(patterns["pattern"].implode(), leftmost=True)
    hits = (
        steps.lazy()
        .select("index", "step", pattern=found)
        .explode("pattern")
        .join(patterns.lazy().drop_nulls(), on="pattern")
        .collect()
    )
    claims = hits.select("index", "pattern", entry="cleared_by").explode("entry")
    cleared = claims.join(
        _covered(recipes, set(claims["entry"].unique()), book), on=["index", "entry"]
    )
    return (
        hits.join(cleared, on=["index", "pattern"], how="anti")
        .join(steps, on=["index", "step"])
        .filter(pl.col("text").str.contains(pl.col("cue")))
        .unique(["index", "step"])
        .select(steps.columns)
    )


def _covered(recipes: pl.DataFrame, entries: set[str], book: Phrasebook) -> pl.DataFrame:
    """Which of these entries each recipe's list accounts for, whatever the context."""
    applied = {book.entries.get(words) for words in usage.APPLIED}
    listed = recipes.select("index", "ingredients").explode("ingredients").drop_nulls()
    covers = pl.DataFrame(
        [
            (name, entry)
            for name in listed["ingredients"].unique()
            for entry, fit in handles(name, book).items()
            if entry in entries and not (entry in applied and fit in LOOSE)
        ],
        schema={"ingredients": pl.String, "entry": pl.String},
        orient="row",
    )
    return listed.join(covers, on="ingredients").select("index", "entry").unique()
