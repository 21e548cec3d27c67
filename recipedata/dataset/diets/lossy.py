"""Reads the steps of recipes whose ingredient lists are known to leave foods out.

If the list is complete, a "pie crust" that only a step names is taken to be made by the recipe.
If it is not, the crust may be an ingredient that the list left out.
"""

from collections.abc import Iterator

import polars as pl

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines.roles import HOMONYMS
from recipedata.recipe.steps import usage
from recipedata.recipe.steps.context import Context
from recipedata.recipe.steps.phrases import Phrasebook, Text, phrasebook, stems_of
from recipedata.recipe.steps.short_forms import Listed

_FOODS = pl.Schema({"id": pl.String, "text": pl.String, "ingredient": pl.String})
#: Words that as often mean an action, a shape or the dish itself. The usual reading judges them.
_UNSURE = frozenset([stems_of("stir-fry"), stems_of("stir fry")]).union(
    HOMONYMS, usage.VAGUE, usage.PARTS, usage.DISHES, usage.SHAPES, usage.VERBS, usage.APPLIED
)


def possibly_lost_foods(recipes: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """A row for each `ingredient` that a step's `text` calls for, and the list lacks."""
    book = phrasebook(lexicon)
    rows = [
        (id_, step, food)
        for id_, title, ingredients, steps in recipes["id", "title", "ingredients", "steps"].rows()
        for step, food in _unlisted(title, Listed(ingredients, book), steps, book)
    ]
    return pl.DataFrame(rows, schema=_FOODS, orient="row")


def _unlisted(
    title: str, listed: Listed, steps: list[str], book: Phrasebook
) -> Iterator[tuple[str, str]]:
    dish = stems_of(title)[-1:]
    for step in steps:
        text = Text(step)
        for phrase in book.phrases(text, listed.handles, listed.openers):
            if phrase.words in _UNSURE or phrase.words[-1:] == dish:
                continue
            parts = listed.traced(phrase)
            if all(listed.meant_by(part, plural=False, loosely=True) for part in parts):
                continue
            context = Context.around(step, *text.span(phrase.first, phrase.stop))
            is_aside = context.is_suggestion() or context.is_negated() or context.is_comparison()
            is_tool = text.stems[phrase.stop : phrase.stop + 1] in usage.TOOLS
            if (food := book.name(phrase)) and not (is_aside or is_tool or context.is_result()):
                yield step, food
