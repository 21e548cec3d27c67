"""Searches a table of recipes for foods that their steps use and their lists lack."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import polars as pl

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.verdicts import Verdict
from recipedata.recipe.steps import screening
from recipedata.recipe.steps.mentions import Mention, StepReader
from recipedata.recipe.steps.phrases import Phrasebook, phrasebook
from recipedata.recipe.steps.short_forms import Handle, Listed
from recipedata.tables.running import collector_paused

Steps = Iterable[tuple[Any, ...]]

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


@collector_paused()
def unlisted_foods(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The mentions of foods that are not listed, nor `ok` for all of the recipe's `concerns`.

    `texts` has `id`, `title`, `ingredients` (foods' names), `steps` and `concerns`. Once a step has
    used a food that violates a concern, what follows is not searched for that one.
    """
    book = phrasebook(lexicon)
    recipes, steps = _numbered(texts)
    recipes = recipes.with_columns(texts["concerns"].cast(_STRINGS))
    suspects = screening.suspect_steps(steps, recipes, book).join(
        recipes.select("index", "concerns"), on="index"
    )
    rows = [
        (id_, number, *mention)
        for id_, recipe, chosen in _each_recipe(suspects, recipes, book)
        for number, mention in _doubts(recipe, chosen, book)
    ]
    return pl.DataFrame(rows, schema=_MENTIONS, orient="row")


def _doubts(recipe: StepReader, steps: Steps, book: Phrasebook) -> Iterator[tuple[int, Mention]]:
    concerns_of = book.lexicon.concerns

    def wanted(called: Handle, listed: Listed) -> bool:
        is_doubtful = isinstance(called, str) and not still_open.isdisjoint(concerns_of(called))
        return is_doubtful and not listed.surely_has(called)

    violated: set[str] = set()
    for number, text, at_stake, concerns in steps:
        if violated.issuperset(at_stake):
            continue
        still_open = set(concerns) - violated
        for mention in recipe.mentions(text, number, wanted):
            found = concerns_of(mention.ingredient)
            if not mention.listed and not still_open.isdisjoint(found):
                yield number, mention
                if mention.use == "used":
                    violated.update(c for c in found if found[c][0] is Verdict.violates)
                    still_open -= violated


def _numbered(texts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The recipes and their steps, joined by `index`."""
    recipes = texts.select(
        pl.col(name).cast(kind) for name, kind in _INPUT.items()
    ).with_row_index()
    numbers = pl.int_ranges(pl.col("steps").list.len(), dtype=pl.UInt32)
    steps = recipes.select("index", step=numbers, text="steps").explode("step", "text")
    return recipes, steps.drop_nulls()


def _each_recipe(
    steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook
) -> Iterator[tuple[str, StepReader, Steps]]:
    """For each recipe that has any of these steps: its id, its reader, and the steps' rows."""
    steps = steps.sort("index", "step")
    runs = steps["index"].rle().struct.unnest()
    chosen = recipes.select("id", "title", pl.col("ingredients").list.drop_nulls())[runs["value"]]
    rows = _rows(steps.drop("index"))
    methods = recipes["steps"][runs["value"]].to_arrow()
    for (id_, title, ingredients), count, method in zip(
        _rows(chosen), runs["len"], methods, strict=True
    ):
        recipe = StepReader(title or "", ingredients or (), book, method.as_py)
        yield id_, recipe, list(islice(rows, count))


def _rows(frame: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    # Lists cross to Python faster a column at a time than through `iter_rows`.
    return zip(*(column.to_list() for column in frame), strict=True)
