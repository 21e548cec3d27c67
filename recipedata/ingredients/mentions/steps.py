"""Mentions as tables. Polars picks out the steps worth reading; `Recipe` reads them."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import polars as pl

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.context import SERVING
from recipedata.ingredients.mentions.phrases import Phrasebook, inflections, phrasebook
from recipedata.ingredients.mentions.recipe import Recipe
from recipedata.ingredients.mentions.short_forms import Fit, handles, unmarked
from recipedata.ingredients.verdicts import Verdict
from recipedata.ingredients.words import Words, key, split

_INPUT = pl.Schema(
    {
        "id": pl.String(),
        "title": pl.String(),
        "ingredients": pl.List(pl.String),
        "steps": pl.List(pl.String),
    }
)
_MENTIONS = pl.Schema(
    {
        "id": pl.String(),
        "step": pl.UInt32(),
        "text": pl.String(),
        "ingredient": pl.String(),
        "listed": pl.Boolean(),
        "use": pl.String(),
        "start": pl.UInt32(),
        "end": pl.UInt32(),
    }
)


def find_mentions(
    texts: pl.DataFrame, lexicon: Lexicon, *, among: Collection[str] | None = None
) -> pl.DataFrame:
    """A row for each mention of a food in the steps of `texts`, in reading order.

    `texts` has `id`, `title`, `ingredients` (canonical) and `steps`. A mention's `text` is
    `step[start:end]`. `among` keeps the rows whose `ingredient` is one of those.
    """
    book = phrasebook(lexicon)
    recipes = _numbered(texts)
    steps = _steps(recipes)
    if among is None:
        return _read(steps, recipes, book)
    wanted = _folded(pl.col("text")).str.contains_any(_telltales(among, book))
    return _read(steps.filter(wanted), recipes, book).filter(pl.col("ingredient").is_in([*among]))


def unlisted_foods(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The mentions of foods that are not listed, and not `ok` for every hard diet."""
    book = phrasebook(lexicon)
    recipes = _numbered(texts)
    found = _read(_suspect_steps(recipes, book), recipes, book).filter(~pl.col("listed"))
    doubtful = [name for name in found["ingredient"].unique() if _is_doubtful(name, lexicon)]
    return found.filter(pl.col("ingredient").is_in(doubtful))


def _is_doubtful(name: str, lexicon: Lexicon) -> bool:
    return any(lexicon.verdict(name, diet)[0] != Verdict.ok for diet in lexicon.diets)


def _numbered(texts: pl.DataFrame) -> pl.DataFrame:
    return texts.select(pl.col(name).cast(kind) for name, kind in _INPUT.items()).with_row_index()


def _steps(recipes: pl.DataFrame) -> pl.LazyFrame:
    numbers = pl.int_ranges(pl.col("steps").list.len(), dtype=pl.UInt32)
    steps = recipes.lazy().select("index", step=numbers, text="steps")
    return steps.explode("step", "text").drop_nulls()


def _read(steps: pl.LazyFrame, recipes: pl.DataFrame, book: Phrasebook) -> pl.DataFrame:
    chosen = (
        steps.sort("index", "step")
        .group_by("index", maintain_order=True)
        .agg("step", "text")
        .join(recipes.lazy(), on="index", maintain_order="left")
        .select("id", "title", pl.col("ingredients").list.drop_nulls(), "step", "text")
        .collect()
    )
    rows = []
    for id_, title, ingredients, numbers, texts in chosen.iter_rows():
        recipe = Recipe(title or "", ingredients or (), book)
        for number, text in zip(numbers, texts, strict=True):
            rows += [(id_, number, *mention) for mention in recipe.mentions(text)]
    return pl.DataFrame(rows, schema=_MENTIONS, orient="row")


def _folded(text: pl.Expr) -> pl.Expr:
    """Text as `split` sees it, with each word between spaces of its own, as `_padded` needs."""
    plain = text.str.normalize("NFD").str.to_lowercase().str.replace_all(r"['’\p{M}]", "")
    spaced = plain.str.replace_all(r"[^\p{L}\s&\-‐‑]+", " . ").str.replace_all("&", " and ")
    return pl.format(" {} ", spaced.str.replace_all(r"[\s\-‐‑]+", "  "))


def _padded(words: Iterable[str]) -> str:
    return f" {'  '.join(words)} "


def _telltales(among: Collection[str], book: Phrasebook) -> list[str]:
    """Words of which a step must have one, to mention any of these ingredients."""
    called = {handle for name in among for handle in handles(name, book)}
    plain = {unmarked(name, book) for name in among}
    phrases: list[Words] = [handle for handle in called if isinstance(handle, tuple) and handle]
    phrases += [
        words
        for words, entry in book.entries.items()
        if entry in called or not plain.isdisjoint(book.lexicon.kinds(entry))
    ]
    return sorted({_padded([word]) for words in phrases for word in inflections(words[-1])})


@lru_cache(maxsize=4)
def _patterns(book: Phrasebook) -> pl.DataFrame:
    """Each written form of each spelling, longest first, and what finding it would mean."""
    written = {tuple(split(text)) for text in book.lexicon.spellings()} | set(book.entries)
    rows = {}
    for words in written:
        stems = key(" ".join(words))
        if (entry := book.entries.get(stems)) is None:
            continue
        suspect = _is_doubtful(entry, book.lexicon) and stems not in usage.PARTS
        for last in inflections(stems[-1]):
            rows[_padded((*words[:-1], last))] = (entry, suspect, stems in usage.DISHES)
    return pl.DataFrame(
        [(pattern, *rows[pattern]) for pattern in sorted(rows, key=lambda p: (-len(p), p))],
        schema=["pattern", "entry", "suspect", "dish"],
        orient="row",
    )


def _suspect_steps(recipes: pl.DataFrame, book: Phrasebook) -> pl.LazyFrame:
    """The steps that name a doubtful food which the list does not plainly account for."""
    patterns = _patterns(book)
    suspects = patterns.filter("suspect")
    doubtful = set(suspects["entry"])
    # Verbs such as "flour" need more than a shared word, so those are left for a closer reading.
    applied = {book.entries.get(words) for words in usage.APPLIED}
    listed = recipes.select("index", "ingredients").explode("ingredients").drop_nulls()
    covers = pl.LazyFrame(
        [
            (name, handle)
            for name in listed["ingredients"].unique()
            for handle, fit in handles(name, book).items()
            if handle in doubtful and (fit <= Fit.kind or handle not in applied)
        ],
        schema={"ingredients": pl.String, "entry": pl.String},
        orient="row",
    )
    found = _folded(pl.col("text")).str.extract_many(patterns["pattern"].implode(), leftmost=True)
    return (
        _steps(recipes)
        .with_columns(pattern=found)
        .explode("pattern")
        .join(suspects.lazy(), on="pattern")
        .join(listed.lazy().join(covers, on="ingredients"), on=["index", "entry"], how="anti")
        .filter(~pl.col("dish") | pl.col("text").str.contains(SERVING))
        .unique(["index", "step"])
    )
