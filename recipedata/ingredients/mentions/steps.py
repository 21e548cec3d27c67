"""The mentions in recipes' steps, as tables."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import polars as pl

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions import screening
from recipedata.ingredients.mentions.phrases import Phrasebook, phrasebook
from recipedata.ingredients.mentions.recipe import Mention, Recipe
from recipedata.ingredients.mentions.short_forms import Handle, Listed
from recipedata.ingredients.verdicts import Verdict

Steps = Iterable[tuple[int, str]]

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
    wanted = None if among is None else screening.ways_to_say(among, book)
    if wanted is not None:
        steps = screening.steps_that_say(steps, wanted, book)
    rows = [
        (id_, number, *mention)
        for id_, recipe, chosen, _ in _each_recipe(steps, recipes, book)
        for number, text in chosen
        for mention in recipe.mentions(text, lambda called, _: wanted is None or called in wanted)
        if among is None or mention.ingredient in among
    ]
    return pl.DataFrame(rows, schema=_MENTIONS, orient="row")


def unlisted_foods(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The mentions of foods that are not listed, and not `ok` for one of the recipe's `diets`.

    Once a step has used a food that violates a diet, later steps are not searched for that diet.
    """
    book = phrasebook(lexicon)
    recipes, steps = _numbered(texts)
    recipes = recipes.with_columns(texts["diets"].cast(_STRINGS))
    suspects = screening.suspect_steps(steps, recipes, book)
    rows = [
        (id_, number, *mention)
        for id_, recipe, chosen, (diets,) in _each_recipe(suspects, recipes, book, "diets")
        for number, mention in _doubts(recipe, chosen, frozenset(diets or ()), book)
    ]
    return pl.DataFrame(rows, schema=_MENTIONS, orient="row")


def _doubts(
    recipe: Recipe, steps: Steps, diets: frozenset[str], book: Phrasebook
) -> Iterator[tuple[int, Mention]]:
    def wanted(called: Handle, listed: Listed) -> bool:
        return called in screening.doubtful_entries(book, diets) and not listed.surely_has(called)

    for number, text in steps:
        violated = set()
        for mention in recipe.mentions(text, wanted):
            verdicts = {diet: book.lexicon.verdict(mention.ingredient, diet)[0] for diet in diets}
            if not mention.listed and set(verdicts.values()) - {Verdict.ok}:
                yield number, mention
                if mention.use == "used":
                    violated |= {diet for diet in diets if verdicts[diet] is Verdict.violates}
        if not (diets := diets - violated):
            return


def _numbered(texts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The recipes and their steps, joined by `index`."""
    recipes = texts.select(
        pl.col(name).cast(kind) for name, kind in _INPUT.items()
    ).with_row_index()
    numbers = pl.int_ranges(pl.col("steps").list.len(), dtype=pl.UInt32)
    steps = recipes.select("index", step=numbers, text="steps").explode("step", "text")
    return recipes.drop("steps"), steps.drop_nulls()


def _each_recipe(
    steps: pl.DataFrame, recipes: pl.DataFrame, book: Phrasebook, *columns: str
) -> Iterator[tuple[str, Recipe, Steps, list[Any]]]:
    """For each recipe that has any of these steps: its id, itself, those steps and `columns`."""
    chosen = (
        steps.sort("index", "step")
        .group_by("index", maintain_order=True)
        .agg("step", "text")
        .join(recipes, on="index", maintain_order="left")
        .select("id", "title", pl.col("ingredients").list.drop_nulls(), "step", "text", *columns)
    )
    for id_, title, ingredients, numbers, texts, *more in chosen.iter_rows():
        recipe = Recipe(title or "", ingredients or (), book)
        yield id_, recipe, zip(numbers, texts, strict=True), more
