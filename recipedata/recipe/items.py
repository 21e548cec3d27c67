"""Resolves the items of an ingredient list, names or free text, to canonical foods."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import polars as pl

from recipedata.files.repair import repaired
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import read_table


class Item(NamedTuple):
    """One item of a list: a canonical name, or a line of free text."""

    #: The food as the item words it; empty for a heading or a blank.
    name: str
    #: Canonical ingredients, and unrecognised ones under their cleaned names.
    foods: tuple[str, ...]
    #: For each hard diet, the verdict, and the foods less banned alternatives and options.
    verdicts: Mapping[str, str]
    keeps: Mapping[str, tuple[str, ...]]


def read_items(lists: pl.Series, known: Collection[str], lexicon: Lexicon) -> dict[str, Item]:
    """Each distinct item. A lexicon entry or a `known` name is taken as is; others are parsed."""
    texts = distinct(lists)
    canonical = texts.intersection(known) | texts.intersection(lexicon.spellings().values())
    items = {
        name: Item(name, (name,), {d: lexicon.verdict(name, d)[0] for d in lexicon.diets}, {})
        for name in canonical
    }
    if lines := sorted(texts - canonical):
        spaced = pl.Series(lines).str.replace_all("_", " ", literal=True)
        readings = read_table(repaired(spaced), lexicon).iter_rows(named=True)
        for line, read in zip(lines, readings, strict=True):
            items[line] = Item(
                read["name"],
                (*read["ingredients"], *read["unrecognised"]),
                {diet: read[diet] for diet in lexicon.diets},
                {d: (*read[f"{d}_keeps"], *read["unrecognised"]) for d in lexicon.diets},
            )
    return items


def distinct(*lists: pl.Series) -> set[str]:
    return {text for column in lists for text in column.explode().drop_nulls().unique()}
