"""How a line shows that it stands for another recipe: it says so, or is written as a title."""

from typing import Any

from recipedata.recipe.amounts.numbers import NUMERALS
from recipedata.recipe.lines.roles import UNIT
from recipedata.recipe.patterns import Replace, Text, contains, rewritten, stripped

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
_CAPITALISED = r"\p{Lu}[\p{L}'’]*(?:-\p{Ll}+)?"
_TITLE = rf"^{_CAPITALISED}(?:[ -](?:(?:a|and|de|di|in|la|of|with|&)[ -])*{_CAPITALISED})+$"


def cites_recipe(line: Text) -> Any:
    """As in "1 recipe pie crust" and "guacamole, recipe follows"."""
    return contains(line, _CITATION)


def written_name(line: Text) -> Text:
    """The line without its amount and remarks, as it is written."""
    unmeasured = rewritten(line, Replace(_TAGS, " "), Replace(_AMOUNT, "", once=True))
    return stripped(rewritten(unmeasured + " ", Replace(_AFTER_NAME, "", once=True)), " .:")


def is_titled(line: Text) -> Any:
    """Whether the food has several words, with capitals as in a title: "1 cup Saffron Rice"."""
    return contains(written_name(line), _TITLE)
