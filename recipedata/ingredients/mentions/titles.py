"""The foods that a title names."""

import polars as pl

from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.mentions.context import Context
from recipedata.ingredients.mentions.phrases import Phrasebook, Text, phrasebook


def title_foods(titles: pl.Series, lexicon: Lexicon) -> pl.Series:
    """For each title, the entries that it names, in order.

    Diet wording anywhere in a title holds for all its foods, and shows on those whose verdict it
    changes: "Vegan Chicken and Rice" names vegan chicken and rice.
    """
    book = phrasebook(lexicon)
    texts = titles.cast(pl.String).fill_null("")
    foods = {title: _foods(title, book) for title in texts.unique()}
    return pl.Series(titles.name, [foods[title] for title in texts], dtype=pl.List(pl.String))


def _foods(title: str, book: Phrasebook) -> list[str]:
    text = Text(title)
    marks = book.marks_in(text.stems)
    foods = []
    for phrase in book.phrases(text):
        context = Context.around(title, *text.span(phrase.first, phrase.stop))
        if context.is_negated() or context.is_comparison():
            continue
        food = book.entries[phrase.words]
        for mark in marks:
            if _verdicts(f"{mark} {food}", book.lexicon) != _verdicts(food, book.lexicon):
                food = f"{mark} {food}"
        foods.append(food)
    return list(dict.fromkeys(foods))


def _verdicts(food: str, lexicon: Lexicon) -> list[str]:
    return [lexicon.verdict(food, diet)[0] for diet in lexicon.diets]
