"""How a line shows that it stands for another recipe: it says so, or is written as a title."""

import polars as pl

from recipedata.recipe.amounts.numbers import NUMERALS
from recipedata.recipe.lines.roles import UNIT

_CITATION = (
    rf"(?i)^\W*(?:[{NUMERALS} ]+|one |half (?:a )?|double )recipes?\b"
    r"|\brecipes? (?:follows?|below|above|here|link|on page)"
    r"|\b(?:see|from) (?:\w+ ){0,2}recipe|recipelink id"
)
_AMOUNT = (
    rf"(?i)^(?:[^:]*: )?\W*(?:(?:about|one|half a|half|double)\b|[{NUMERALS}\- ]|\([^()]*\)"
    rf"|{UNIT}|(?:recipe|batch)(?:e?s)?\b|of\b)*"
)
_TAGS = r"<?/?\w+:recipe[lL]ink(?: id=\S*\d\S?[<>]?)?|[<>]"
_AFTER_NAME = r"(?:[,(;*]| (?:or|for|recipes?|to taste|to serve) ).*"
_CAPITALISED = r"\p{Lu}[\p{L}'’]*"
_TITLE = rf"^{_CAPITALISED}(?:[ -](?:(?:a|and|de|di|in|la|of|with|&)[ -])*{_CAPITALISED})+$"


def cites_recipe(line: pl.Expr) -> pl.Expr:
    """As in "1 recipe pie crust" and "guacamole, recipe follows"."""
    return line.str.contains(_CITATION)


def written_name(line: pl.Expr) -> pl.Expr:
    """The line without its amount and remarks, as it is written."""
    unmeasured = line.str.replace_all(_TAGS, " ").str.replace(_AMOUNT, "")
    return (unmeasured + " ").str.replace(_AFTER_NAME, "").str.strip_chars(" .:")


def is_titled(line: pl.Expr) -> pl.Expr:
    """Whether the food has several words, with capitals as in a title: "1 cup Saffron Rice"."""
    # Few lines have two capitals, and the test for that is the quick one.
    has_capitals = line.str.contains(r"\p{Lu}.*[ -]\p{Lu}")
    return written_name(pl.when(has_capitals).then(line)).str.contains(_TITLE).fill_null(False)
