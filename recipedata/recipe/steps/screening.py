"""Pick out, in polars, the few steps that are worth a close reading.

Each screen may pass too much, but never drops a step in which the reading would find something.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

import polars as pl
import pyarrow as pa

from recipedata.food.lexicon.stems import Words
from recipedata.recipe.steps import usage
from recipedata.recipe.steps.context import ADDED, AS_DIRECTED, BOUGHT, MEASURED, NOUN_CUE, SERVING
from recipedata.recipe.steps.mentions import flavouring, is_part, is_ready_dish, makings
from recipedata.recipe.steps.phrases import MAX_WORDS, Phrasebook, inflections
from recipedata.recipe.steps.short_forms import Handle, is_spelled_out, sources, sure_handles
from recipedata.recipe.steps.shorthand import Shorthand


@lru_cache(maxsize=4)
def shorthand(book: Phrasebook) -> Shorthand:
    return Shorthand(book.known)


class _Suspicion(NamedTuple):
    """What it takes for a doubtful spelling to be an unlisted food."""

    #: The concerns for which it is doubtful.
    doubtful_for: list[str]
    #: It is none if the list accounts for one of these entries.
    cleared_by: list[str]
    #: It can only be a serving suggestion if the list has one of these kinds.
    makings: list[str]
    #: A pattern that its step must match.
    cue: str


def _suspicion(words: Words, book: Phrasebook) -> _Suspicion | None:
    entry = book.entries.get(words)
    if entry and len(words) > 1 and words[:1] in usage.APPLIED:
        # Before a tool, its first word is a verb: "butter cake pans".
        either = {entry, book.entries.get(words[:1], entry)}
        concerns = sorted({concern for food in either for concern in book.lexicon.concerns(food)})
        return _Suspicion(concerns, [entry], [], "") if concerns else None
    if entry is None or not (concerns := list(book.lexicon.concerns(entry))):
        return None
    if entry in usage.NEEDS:
        return _Suspicion(concerns, [entry], [], "")
    if words in usage.VAGUE or words in usage.PARTS:
        return None
    alone = (spans[0] for spans in sources(words, book) if len(spans) == 1)
    made_of = (book.entries.get(words[first:stop]) for first, stop in alone)
    cleared_by = [entry] * (not is_spelled_out(words, book)) + list(filter(None, made_of))
    last_word = f"(?:{'|'.join(inflections(words[-1]))})"
    if is_part(words, entry):
        ending = f".{{0,60}}{last_word}" if words[-1:] in usage.PARTS else ""
        cue = "" if flavouring(words, book) else f"{SERVING}|(?:{BOUGHT}|{MEASURED}){ending}"
        return _Suspicion(concerns, cleared_by, [], f"(?i){cue}")
    cue = ""
    if words in usage.DISHES:
        cue = f"{SERVING}|{AS_DIRECTED}"
    elif is_ready_dish(entry, book):
        cue = f"{SERVING}|{BOUGHT}|{ADDED}"
    elif words in usage.VERBS:
        cue = rf"{NOUN_CUE}(?:[\w-]+ ){{0,3}}{last_word}"
    return _Suspicion(concerns, cleared_by, sorted(makings(entry, book)), f"(?i){cue}")


@lru_cache(maxsize=4)
def _patterns(book: Phrasebook) -> pl.DataFrame:
    """Each spelling and diet wording, longest first. Harmless ones hide the words in them."""
    known = sorted((w for w in book.known if 0 < len(w) <= MAX_WORDS), key=len, reverse=True)
    harmless = (None,) * len(_Suspicion._fields)
    columns = zip(*(_suspicion(words, book) or harmless for words in known), strict=True)
    # Lists cross from Python to polars many times faster by way of Arrow.
    types = {**dict.fromkeys(_Suspicion._fields, pa.list_(pa.string())), "cue": pa.string()}
    suspicions = pa.table(list(map(pa.array, columns, types.values())), list(types))
    return pl.DataFrame(suspicions).with_columns(
        pattern=pl.Series(map(shorthand(book).of_stems, known)),
        is_mark=pl.Series([words in book.marks for words in known]),
    )


def suspect_steps(steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook) -> pl.DataFrame:
    """The steps with an unlisted food that puts some of their recipe's `concerns` `at_stake`."""
    patterns, signs = _patterns(book), shorthand(book).of_texts(steps["text"])
    at_stake = pl.col("concerns").list.set_intersection("doubtful_for")
    hits = (
        steps.select(
            *("index", "step"),
            pattern=signs.str.extract_many(patterns["pattern"].to_list(), leftmost=True),
            has_mark=signs.str.contains_any(patterns.filter("is_mark")["pattern"].to_list()),
        )
        .lazy()
        .explode("pattern")
        .join(patterns.lazy().drop_nulls(), on="pattern")
        .join(recipes.lazy().select("index", "concerns"), on="index")
        .with_columns(at_stake=pl.when("has_mark").then("concerns").otherwise(at_stake))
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
