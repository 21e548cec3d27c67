"""The mentions in recipes' steps, as tables."""

from collections.abc import Collection

import polars as pl

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions import screening
from recipedata.ingredients.mentions.phrases import Phrasebook, phrasebook
from recipedata.ingredients.mentions.recipe import Recipe, Wanted

_STRINGS = pl.List(pl.String)
_INPUT = pl.Schema(
    {"id": pl.String(), "title": pl.String(), "ingredients": _STRINGS, "steps": _STRINGS}
)
_MENTIONS = pl.Schema(
    {
        "id": pl.String,
        "step": pl.UInt32,
        "text": pl.String,
        "ingredient": pl.String,
        "listed": pl.Boolean,
        "use": pl.String,
        "start": pl.UInt32,
        "end": pl.UInt32,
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
    recipes, steps = _numbered(texts)
    if among is None:
        return _read(steps, recipes, book, lambda called, listed: True)
    wanted = screening.ways_to_say(among, book)
    steps = screening.steps_that_say(steps, wanted, book)
    found = _read(steps, recipes, book, lambda called, listed: called in wanted)
    return found.filter(pl.col("ingredient").is_in([*among]))


def unlisted_foods(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The mentions of foods that are not listed, and not `ok` for every hard diet."""
    book = phrasebook(lexicon)
    recipes, steps = _numbered(texts)
    suspects = screening.suspect_steps(steps, recipes, book)
    entries = screening.doubtful_entries(book)
    found = _read(
        suspects,
        recipes,
        book,
        lambda called, listed: called in entries and not listed.surely_has(called),
    )
    doubtful = [name for name in found["ingredient"].unique() if screening.is_doubtful(name, book)]
    return found.filter(~pl.col("listed"), pl.col("ingredient").is_in(doubtful))


def _numbered(texts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The recipes and their steps, joined by `index`."""
    recipes = texts.select(
        pl.col(name).cast(kind) for name, kind in _INPUT.items()
    ).with_row_index()
    numbers = pl.int_ranges(pl.col("steps").list.len(), dtype=pl.UInt32)
    steps = recipes.select("index", step=numbers, text="steps").explode("step", "text")
    return recipes.drop("steps"), steps.drop_nulls()


def _read(
    steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook, wanted: Wanted
) -> pl.DataFrame:
    chosen = (
        steps.sort("index", "step")
        .group_by("index", maintain_order=True)
        .agg("step", "text")
        .join(recipes, on="index", maintain_order="left")
        .select("id", "title", pl.col("ingredients").list.drop_nulls(), "step", "text")
    )
    rows = []
    for id_, title, ingredients, numbers, texts in chosen.iter_rows():
        recipe = Recipe(title or "", ingredients or (), book)
        for number, text in zip(numbers, texts, strict=True):
            rows += [(id_, number, *mention) for mention in recipe.mentions(text, wanted)]
    return pl.DataFrame(rows, schema=_MENTIONS, orient="row")
