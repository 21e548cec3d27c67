"""Pick out, in polars, the few steps that are worth a close reading.

Each screen may pass too much, but never drops a step in which the reading would find something.
"""

import string
from collections.abc import Callable, Collection, Container, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import BOUGHT, NOUN_CUE, SERVING
from recipedata.ingredients.mentions.phrases import Phrasebook, inflections
from recipedata.ingredients.mentions.recipe import is_part, makings
from recipedata.ingredients.mentions.short_forms import (
    Handle,
    handles,
    sources,
    sure_handles,
    unmarked,
)
from recipedata.ingredients.verdicts import Verdict
from recipedata.ingredients.words import Words, key, split

# One table does what `split` does, five times as fast as NFD and regular expressions.
_ACCENTED = map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00)))
_FOLDS = (
    {letter: "".join(split(letter)) for letter in _ACCENTED if letter.islower()}
    | dict.fromkeys(string.punctuation, " . ")
    | dict.fromkeys(("'", "’", *map(chr, range(0x300, 0x370))), "")
    | {" ": "  ", "-": "  "}
)


def _folded(text: pl.Expr) -> pl.Expr:
    """Text in which each word has a space of its own on both sides, as `_padded` patterns need."""
    lower = text.str.to_lowercase().str.replace_all("[0-9]+", " $0 ")
    lower = lower.str.replace_all(r"[\s\-‐‑]{2,}|[[\s‐‑]--\x20]", " ")
    joined = lower.str.replace_all(r" ?& ?| ?['’]n['’] ?|[ -]['’]?n['’]?[ -]", " and ")
    plain = joined.str.replace_all(r"[^\x00-\x7f\p{L}\p{M}’]| '", " . ")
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


@lru_cache(maxsize=64)
def doubtful_entries(book: Phrasebook, diets: frozenset[str]) -> frozenset[str]:
    """The entries that are not `ok` for one of the diets."""
    verdict = book.lexicon.verdict
    entries = set(book.entries.values())
    return frozenset(e for e in entries for diet in diets if verdict(e, diet)[0] != Verdict.ok)


class _Suspicion(NamedTuple):
    """What it takes for a doubtful spelling to be an unlisted food."""

    #: The diets for which it is doubtful.
    doubtful_for: list[str]
    #: It is none if the list accounts for one of these entries.
    cleared_by: list[str]
    #: It can only be a serving suggestion if the list has one of these kinds.
    makings: list[str]
    #: A pattern that its step must match.
    cue: str


def _suspicion(words: Words, book: Phrasebook) -> _Suspicion | None:
    entry = book.entries.get(words)
    if entry is None or words in usage.VAGUE or words in usage.PARTS:
        return None
    diets = [d for d in book.lexicon.diets if entry in doubtful_entries(book, frozenset([d]))]
    if not diets:
        return None
    alone = (spans[0] for spans in sources(words, book) if len(spans) == 1)
    made_of = (book.entries.get(words[first:stop]) for first, stop in alone)
    cleared_by = [entry, *filter(None, made_of)]
    last_word = f"(?:{'|'.join(inflections(words[-1]))})"
    if is_part(words, entry):
        ending = f".{{0,60}}{last_word}" if words[-1:] in usage.PARTS else ""
        return _Suspicion(diets, cleared_by, [], f"(?i){SERVING}|{BOUGHT}{ending}")
    cue = ""
    if words in usage.DISHES:
        cue = SERVING
    elif words in usage.VERBS:
        cue = rf"{NOUN_CUE}(?:[\w-]+ ){{0,3}}{last_word}"
    return _Suspicion(diets, cleared_by, sorted(makings(entry, book)), f"(?i){cue}")


@lru_cache(maxsize=4)
def _written_forms(book: Phrasebook) -> dict[str, Words]:
    """Each way to write a spelling, as a pattern for folded text, and the spelling's stems."""
    written = {tuple(split(text)) for text in book.lexicon.spellings()}
    doubtful = doubtful_entries(book, frozenset(book.lexicon.diets))
    # "Cookies butter" has a doubtful food that neither of its words gives away.
    written |= {
        (*words[:at], other, *words[at + 1 :])
        for words in written
        if book.entries.get(stems := key(" ".join(words))) in doubtful
        for at, stem in enumerate(stems[:-1])
        for other in inflections(stem)
    }
    forms: dict[str, Words] = {}
    for words in sorted(written.union(book.entries, usage.NOT_FOODS)):
        stems = key(" ".join(words))
        forms |= {_padded((*words[:-1], last)): stems for last in inflections(stems[-1])}
    return forms


def spells(text: pl.Expr, spellings: Container[Words], book: Phrasebook) -> pl.Expr:
    """Whether the text has one of the spellings, even inside a longer one."""
    forms = [form for form, stems in _written_forms(book).items() if stems in spellings]
    return _folded(text).str.contains_any(forms) if forms else pl.lit(False)


@lru_cache(maxsize=4)
def _patterns(book: Phrasebook) -> pl.DataFrame:
    """Each written form, longest first. Harmless ones hide the words in them."""
    forms, harmless = _written_forms(book), (None,) * len(_Suspicion._fields)
    rows = {stems: _suspicion(stems, book) or harmless for stems in set(forms.values())}
    # Lists cross from Python to polars many times faster by way of Arrow.
    patterns = sorted(forms, key=lambda pattern: (-len(pattern), pattern))
    columns = zip(*(rows[forms[pattern]] for pattern in patterns), strict=True)
    types = {**dict.fromkeys(_Suspicion._fields, pa.list_(pa.string())), "cue": pa.string()}
    suspicions = pa.table(list(map(pa.array, columns, types.values())), list(types))
    return pl.DataFrame(suspicions).with_columns(pattern=pl.Series(patterns))


def _any_mark(book: Phrasebook) -> str:
    """A pattern for diet wording in folded text."""
    return "|".join(_padded(f"({'|'.join(inflections(s))})" for s in mark) for mark in book.marks)


def suspect_steps(steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook) -> pl.DataFrame:
    """The steps with an unlisted food that puts some of their recipe's `diets` `at_stake`."""
    patterns, text = _patterns(book), pl.col("text")
    at_stake = pl.col("diets").list.set_intersection("doubtful_for")
    hits = (
        steps.with_columns(_folded(text))
        .lazy()
        .select(
            *("index", "step"),
            pattern=text.str.extract_many(patterns["pattern"].implode(), leftmost=True),
            has_mark=text.str.contains(_any_mark(book)),
        )
        .explode("pattern")
        .join(patterns.lazy().drop_nulls(), on="pattern")
        .join(recipes.lazy().select("index", "diets"), on="index")
        .with_columns(at_stake=pl.when("has_mark").then("diets").otherwise(at_stake))
        .filter(pl.col("at_stake").list.len() > 0)
        .collect()
    )

    hits = hits.filter(~_lists_any(hits, "cleared_by", recipes, partial(sure_handles, book=book)))
    is_made = _lists_any(hits, "makings", recipes, book.lexicon.kinds)
    return (
        hits.with_columns(cue=pl.when(is_made).then(pl.lit(f"(?i){SERVING}")).otherwise("cue"))
        .join(steps, on=["index", "step"])
        .filter(pl.col("text").str.contains(pl.col("cue")))
        .group_by("index", "step")
        .agg(pl.col("text").first(), pl.col("at_stake").explode())
    )


def _lists_any(
    hits: pl.DataFrame, column: str, recipes: pl.DataFrame, names: Callable[[str], Iterable[Handle]]
) -> pl.Series:
    """For each hit, whether its recipe has an ingredient whose `names` include one in `column`."""
    claims = hits.select("index", name=column).with_row_index("hit").explode("name")
    claimed = set(claims["name"].unique())
    listed = recipes.select("index", "ingredients").explode("ingredients").drop_nulls()
    answers = pl.DataFrame(
        [(i, name) for i in listed["ingredients"].unique() for name in names(i) if name in claimed],
        schema={"ingredients": pl.String, "name": pl.String},
        orient="row",
    )
    met = claims.join(listed.join(answers, on="ingredients"), on=["index", "name"], how="semi")
    return pl.int_range(len(hits), dtype=pl.UInt32, eager=True).is_in(met["hit"].implode())
