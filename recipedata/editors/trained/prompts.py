"""What the reviser reads: a change, and the line or sentence to make it in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recipedata.editors.rules.steps import Outcomes, places_in
from recipedata.recipe.parsed import ParsedRecipe

#: Its answers to `for_place`, and for a sentence of which nothing is left.
YES, NO, NOTHING = "yes", "no", "-"

Prompt = list[str]


class Change(NamedTuple):
    """The words for a food that goes, and the food that takes its place, if any."""

    old: str
    new: str | None


def changes_in(recipe: ParsedRecipe, outcome: Outcomes) -> Iterator[list[Change]]:
    """For each step, the changes that it needs."""
    for step in recipe.steps:
        places = (place for place in places_in(step, outcome, recipe.lexicon) if place.swaps)
        found = (Change(step.text[p.start : p.end].lower(), p.swaps[0].new) for p in places)
        yield list(dict.fromkeys(found))


def for_change(change: Change, sentence: str) -> Prompt:
    return [f"- {change.old}", *([f"+ {change.new}"] if change.new else []), sentence]


def for_place(food: str, title: str, sentence: str) -> Prompt:
    """Asks whether a new food belongs in this sentence, or right after it."""
    return [f"@ {food}", title, sentence]


def for_addition(food: str, sentence: str) -> Prompt:
    return [f"+ {food}", sentence]


def for_line(food: str, title: str, replaced: str | None, lines: Sequence[str] = ()) -> Prompt:
    """A new food's amount follows from the line that it replaces, or else from the other lines."""
    return [f"? {food}", title, *([f"- {replaced}"] if replaced else lines)]
