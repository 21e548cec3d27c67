"""Applies the rules to a user's own recipe, whose ingredients are lines with amounts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Literal

from recipedata.editors.caveats import CaveatFinder
from recipedata.editors.rules.conversion import converted, is_metric, without_amount
from recipedata.editors.rules.editor import RuleEditor
from recipedata.editors.rules.feasibility import irreplaceable, left_raw, needs_cooking
from recipedata.editors.rules.lines import Line, rewrite_line
from recipedata.editors.rules.removal import Removal
from recipedata.editors.rules.sentences import rewrite_user_steps
from recipedata.editors.rules.steps import Outcomes, add_to_steps, pattern_of
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, built_in_lexicon, diet_names
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.canonical import CanonicalRecipe, mentions
from recipedata.recipe.formats.recipe_file import read_recipe
from recipedata.recipe.nutrition import Estimate, estimate
from recipedata.recipe.request import Recipe

MAX_LINES = 200

_ADD_COOKED = "Cook the {0} through in a separate pan, then add the cooked {0}."


@dataclass(frozen=True)
class Change:
    """An ingredient line or a step. `before` is None if it is new, and `after` if it is gone."""

    part: Literal["ingredient", "step"]
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Edit:
    """`cannot_fit` says why the request cannot be met, if so. The recipe is then unchanged."""

    cannot_fit: tuple[str, ...] = field(default=(), kw_only=True)
    recipe: Recipe
    changes: tuple[Change, ...]
    caveats: tuple[str, ...]
    estimated_nutrition: Estimate


def edit(
    recipe: Recipe | str | PathLike[str],
    *,
    diet: str | Iterable[str] = (),
    add: str | Iterable[str] = (),
    remove: str | Iterable[str] = (),
    lexicon: Lexicon | None = None,
) -> Edit:
    """Edit a recipe, or the one in a file, by the rules.

    >>> toast = Recipe("Toast", ["2 slices bread", "1 tbsp butter"], ["Spread the butter on it."])
    >>> edit(toast, diet="dairy_free").recipe.ingredients
    ('2 slices bread', '1 tbsp dairy-free butter')
    """
    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(Path(recipe))
    if len(recipe.ingredients) > MAX_LINES:
        raise RecipeDataError(
            f"The recipe has {len(recipe.ingredients):,} ingredient lines, and the limit is "
            f"{MAX_LINES}. Give one recipe at a time."
        )
    lexicon = (lexicon or built_in_lexicon()).with_every_diet
    diets = diet_names(_split(diet, ","), [*lexicon.diets, *SOFT_DIETS])
    removals = [Removal(name, lexicon) for name in _split(remove, ",")]
    additions = Line.read_all(_split(add, "\n"), lexicon)
    if not (diets or removals or additions):
        raise RecipeDataError("Say what to change: give a diet, or a food to add or to remove.")
    rulebook = lexicon.rulebook
    rule = RuleEditor(rulebook, lexicon)

    @cache
    def outcome(food: str) -> str | None:
        new = rule.outcome(food, diets).new
        is_removed = any(r.covers(name) for r in removals for name in (food, new or food))
        return None if is_removed else new

    lines = Line.read_all(recipe.ingredients, lexicon)
    foods = list(dict.fromkeys(food for line in lines for food in line.foods))
    base = CanonicalRecipe.of(recipe.title, foods, recipe.steps)
    literal = pattern_of([removal.name for removal in removals if not removal.is_recognised])
    metric = is_metric(lines)
    measured = {
        line.text: replace(line, text=text)
        for line in lines
        if (text := converted(line, outcome, lexicon, metric=metric))
    }
    texts = [
        None
        if _names_only(ln, literal)
        else rewrite_line(measured.get(ln.text, ln), outcome, lexicon)
        for ln in lines
    ]

    def in_steps(food: str) -> str | None:
        """An unlisted food with no substitute stays, as it may be a part that the recipe makes."""
        is_cut = food in foods or any(removal.covers(food) for removal in removals)
        return outcome(food) or (None if is_cut else food)

    names = {food: line.name for line in lines for food in line.foods}
    edited, left = rewrite_user_steps(base, in_steps, lexicon, literal, names)
    for line in additions:
        _check_addition(line, outcome, diets)

    def for_diets(food: str) -> str | None:
        is_removed = any(removal.covers(food) for removal in removals)
        return food if is_removed else rule.outcome(food, diets).new

    check = CaveatFinder(diets, removals, outcome, rulebook, lexicon)
    new_lines = [line for line in additions if not set(line.foods) <= set(edited.foods)]
    if reasons := (
        *irreplaceable(recipe, lines, for_diets, left, lexicon),
        *left_raw(recipe, new_lines, lexicon),
    ):
        return _unchanged(recipe, lines, check, tuple(dict.fromkeys(reasons)))

    remarks = [
        f"The recipe has no {removal.name} to remove."
        for removal in removals
        if not any(map(removal.covers, foods))
        and not any(map(removal.is_in, (*recipe.ingredients, *recipe.steps)))
    ]
    for line in additions:
        if set(line.foods) <= set(edited.foods):
            remarks.append(f"The recipe already has {line.name}, so it was not added.")
        else:
            template = _ADD_COOKED if needs_cooking(line, lexicon) else "Add the {}."
            edited = add_to_steps(edited, line.foods, line.name, lexicon, template)
            lines.append(line)
            texts.append(line.text)

    written = Line.read_all(filter(None, texts), lexicon)
    unconverted = {food for line in lines if line.text not in measured for food in line.foods}

    def note_on(food: str) -> str:
        note = rule.outcome(food, diets).note or ""
        return note if food in unconverted else without_amount(note)

    caveats = [
        *check.unrecognised(zip(lines, texts, strict=True)),
        *check.uncertain_foods(edited),
        *check.doubtful_lines(written),
        *check.packets(foods, edited.steps),
        *check.left_sentences(left, edited.steps),
        *check.banned_words(edited, "A step", {one.words for one in left}),
        *_in_other_text(edited, written, recipe.notes, check),
        *remarks,
        *check.cooking_notes(lines, measured, recipe.title),
        *(
            f"{new[0].upper()}{new[1:]}: {note}"
            for food in foods
            if (new := outcome(food)) and (note := note_on(food))
        ),
    ]
    changes = (
        *_changes("ingredient", recipe.ingredients, texts),
        *_changes("step", recipe.steps, edited.steps),
    )
    steps = list(filter(None, edited.steps))
    result = Recipe(recipe.title, [line.text for line in written], steps, recipe.notes)
    nutrition = estimate(recipe.ingredients, result.ingredients, lexicon)
    return Edit(result, changes, tuple(dict.fromkeys(caveats)), nutrition)


def _unchanged(
    recipe: Recipe, lines: Sequence[Line], check: CaveatFinder, reasons: tuple[str, ...]
) -> Edit:
    """The recipe as it came, with a caveat for each food that goes against the request."""
    foods = (food for line in lines for food in line.foods)
    base = CanonicalRecipe.of(recipe.title, foods, recipe.steps)
    listed = {m.text for found in mentions(base, check.lexicon) for m in found if m.listed}
    caveats = [
        f"This cannot be made to fit. {' '.join(reasons)}",
        *check.doubtful_lines(lines),
        *check.unrecognised((line, line.text) for line in lines),
        *check.uncertain_foods(base),
        *check.banned_words(base, "A step", listed),
        *_in_other_text(base, lines, recipe.notes, check),
    ]
    nutrition = estimate(recipe.ingredients, recipe.ingredients, check.lexicon)
    return Edit(recipe, (), tuple(dict.fromkeys(caveats)), nutrition, cannot_fit=reasons)


def _in_other_text(
    recipe: CanonicalRecipe, lines: Sequence[Line], notes: Sequence[str], check: CaveatFinder
) -> Iterator[str]:
    """Caveats for the texts that are never edited: notes, and lines that list no food."""
    headings = tuple(line.text for line in lines if not line.foods)
    yield from check.banned_words(recipe._replace(steps=headings), "A heading or remark")
    yield from check.banned_words(recipe._replace(steps=tuple(notes)), "A note")


def _split(given: str | Iterable[str], separator: str) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    return [one.strip() for text in texts for one in text.split(separator) if one.strip()]


def _names_only(line: Line, words: str | None) -> bool:
    """Whether the line has one food, whose name matches the regex `words`."""
    is_several = line.has_alternatives or " and " in line.name
    return bool(words and not is_several and re.search(words, line.name))


def _check_addition(line: Line, outcome: Outcomes, diets: Sequence[str]) -> None:
    if not line.foods:
        raise RecipeDataError(f"{line.text!r} names no food to add.")
    for food in line.foods:
        if (new := outcome(food)) != food:
            advice = f"Add {new} instead." if new else "Leave it out."
            cause = " or ".join([*diets, "what is removed"] if new is None else diets)
            raise RecipeDataError(f"Adding {food} conflicts with {cause}. {advice}")


def _changes(
    part: Literal["ingredient", "step"], before: Sequence[str], after: Sequence[str | None]
) -> Iterator[Change]:
    """Compares the texts by position. Added ones are at the end of `after`."""
    for at, new in enumerate(after):
        old = before[at] if at < len(before) else None
        if (old or None) != (new or None):
            yield Change(part, old, new or None)
