"""Brings recipes' lines and steps in line with their new lists, by asking a reviser.

A line or a sentence that needs no change is kept as it is. Each recipe's revision is a generator,
which yields prompts and is sent the answers, so that the prompts of many recipes share a batch.
"""

import re
from collections.abc import Generator, Sequence
from itertools import groupby, islice, zip_longest
from typing import TypeVar

from recipedata.editors.rules.fitting import outcomes
from recipedata.editors.rules.steps import Outcomes
from recipedata.editors.trained import prompts
from recipedata.editors.trained.prompts import Prompt
from recipedata.editors.trained.requests import Asked, foods_of, sentences_of
from recipedata.editors.trained.reviser import Reviser, Written
from recipedata.editors.trained.tokens import plain
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import Line, read_lines
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request

#: The words that a new food may bring with it: "Sprinkle with the".
_MORE = 4

Result = TypeVar("Result")
Asking = Generator[list[Prompt], list[Written], Result]


def revised(
    batch: Sequence[Asked], lists: Sequence[Sequence[Line]], reviser: Reviser, lexicon: Lexicon
) -> list[Recipe]:
    """`lists` has each recipe's new list: its own lines that stay, and the names of other foods."""
    jobs = [_revised(asked, items, lexicon) for asked, items in zip(batch, lists, strict=True)]
    waiting, done = {at: next(job) for at, job in enumerate(jobs)}, {}
    while waiting:
        answers = iter(reviser.revise([prompt for some in waiting.values() for prompt in some]))
        for at, some in list(waiting.items()):
            try:
                waiting[at] = jobs[at].send(list(islice(answers, len(some))))
            except StopIteration as stop:
                done[at] = stop.value
                del waiting[at]
    return [done[at] for at in range(len(jobs))]


def _revised(asked: Asked, items: Sequence[Line], lexicon: Lexicon) -> Asking[Recipe]:
    title, foods = asked.recipe.title, foods_of(items)
    had = list(dict.fromkeys([*foods_of(asked.base), *asked.removed]))
    outcome = outcomes(Request(Recipe(title, had, ()), asked.diets), foods, lexicon)
    lines = yield from _lines(asked, items, outcome, lexicon)

    # Each sentence is read as a step of its own.
    placed = [(at, s) for at, step in enumerate(asked.recipe.steps) for s in sentences_of([step])]
    recipe = ParsedRecipe.of_foods(title, had, (sentence for _, sentence in placed), lexicon)
    recipe = (yield from _changed(recipe, outcome)).with_foods(foods)
    # With a food gone, other words may stand for it. A sentence that then still does is left out.
    recipe = yield from _changed(recipe, outcome)
    left = zip(recipe.step_texts, prompts.changes_in(recipe, outcome), strict=True)
    recipe = recipe.with_steps("" if changes else text for text, changes in left)
    for food in (food for food in foods if food not in had):
        if food not in recipe.foods_in_steps:
            recipe = yield from _added(recipe, food)

    texts = zip((at for at, _ in placed), recipe.step_texts, strict=True)
    steps = (" ".join(s for _, s in some if s) for _, some in groupby(texts, lambda one: one[0]))
    return Recipe(title, lines, list(filter(None, steps)))


def _lines(
    asked: Asked, items: Sequence[Line], outcome: Outcomes, lexicon: Lexicon
) -> Asking[list[str]]:
    """A new food's line stands where the food that it replaces stood, or else at the end."""
    title, own = asked.recipe.title, [line.text for line in asked.base if line in items]
    given = [line for line in asked.added if line in items and line.amounts]
    rows: list[tuple[str, Prompt | None]] = []
    for line in asked.base:
        if line in items:
            rows.append((line.text, None))
            continue
        news = dict.fromkeys(filter(None, map(outcome, line.foods)))
        unworded = (food for food in news if food not in foods_of(given))
        rows += [(food, prompts.for_line(food, title, line.text)) for food in unworded]
    placed = {*map(outcome, foods_of(asked.base)), *foods_of(given)}
    rows += [(line.text, None) for line in given]
    rows += [(f, prompts.for_line(f, title, None, own)) for f in foods_of(items) if f not in placed]

    written = iter(read_lines([one.text for one in (yield [p for _, p in rows if p])], lexicon))

    def line_for(food: str) -> str:
        """Only the food's name, if the written line lists anything else."""
        line = next(written)
        is_right = line.ingredients == line.foods == (food,)
        return line.text if is_right else food.replace("_", " ")

    return [line_for(text) if prompt else text for text, prompt in rows]


def _changed(recipe: ParsedRecipe, outcome: Outcomes) -> Asking[ParsedRecipe]:
    """Makes a sentence's changes in turn. If a swap comes back garbled, only the name changes."""
    texts = list(recipe.step_texts)
    for turn in zip_longest(*prompts.changes_in(recipe, outcome)):
        due = {at: change for at, change in enumerate(turn) if change and texts[at]}
        written = yield [prompts.for_change(change, texts[at]) for at, change in due.items()]
        for (at, (old, new)), one in zip(due.items(), written, strict=True):
            around = re.split(rf"(?i)\b{re.escape(old)}\b", texts[at])
            is_garbled = new and not _is_widened(" ".join(around), one.text, new)
            texts[at] = new.join(around) if new and is_garbled else one.text
    return recipe.with_steps(texts)


def _added(recipe: ParsedRecipe, food: str) -> Asking[ParsedRecipe]:
    """Takes the likeliest sentence whose new text has the food, and is otherwise whole."""
    steps = recipe.step_texts
    places = [at for at, text in enumerate(steps) if text]
    asked = yield [prompts.for_place(food, recipe.title, steps[at]) for at in places]
    chances = dict(zip(places, (one.yes for one in asked), strict=True))
    for at in sorted(places, key=lambda at: -chances[at]):
        (written,) = yield [prompts.for_addition(food, steps[at])]
        tried = recipe.with_steps([*steps[:at], written.text, *steps[at + 1 :]])
        is_whole = _is_widened(steps[at], written.text, food)
        if is_whole and tried.foods_in_steps == {*recipe.foods_in_steps, food}:
            return tried
    return recipe


def _is_widened(old: str, new: str, food: str) -> bool:
    """Whether the new text has the old one's words in order, and few more than the food's name."""
    had, has = ([w for w in re.findall(r"\w+", plain(t)) if w != "and"] for t in (old, new))
    rest = iter(has)
    return all(word in rest for word in had) and len(has) <= len(had) + len(food.split()) + _MORE
