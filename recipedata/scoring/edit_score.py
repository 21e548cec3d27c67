"""The headline score of an edit, and its parts. docs/evaluation.md defines them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import CACHED_RECIPES
from recipedata.recipe.steps.short_forms import stood_in_for
from recipedata.scoring.changes import Changes, targets_changes
from recipedata.scoring.lists import Item, purchases_of
from recipedata.scoring.method import likeness, method_of
from recipedata.scoring.reduction import lowered
from recipedata.scoring.requests import EditRequest, Version
from recipedata.scoring.similarity import agreement

#: What is left of the diet's part for each unknown food, and if only the steps break the diet.
_PER_UNKNOWN, _BROKEN_IN_STEPS = 0.5, 0.25
#: What is left of the steps' part for each food that they call for and the list lacks.
_PER_UNLISTED = 0.8
#: How far "the dry ingredients" counts as naming a food.
_COLLECTIVELY = 0.75
_COLLECTIVE = re.compile(r"(?i)\b(?:ingredients|everything|spices|seasonings|vegetables)\b")
#: What is left of the score when each of these parts is 0. No floor is 0, so that two edits with
#: the same grave fault are still ranked by their other parts.
_DIET_UNMET, _NO_JOB_FILLED, _USELESS_STEPS, _NO_AGREEMENT = 0.1, 0.4, 0.1, 0.9


class Parts(NamedTuple):
    """Each is from 0 to 1. `diet_met` is None for a diet that the lexicon lacks."""

    diet_met: float | None
    foods_kept: float
    no_extras: float
    jobs_filled: float
    steps_use_list: float
    steps_make_dish: float
    target_agreement: float

    @property
    def edit_score(self) -> float | None:
        """A product, so that no part makes up for the lack of another."""
        if self.diet_met is None:
            return None
        return (
            _factor(self.diet_met, _DIET_UNMET)
            * self.foods_kept**2
            * self.no_extras
            * _factor(self.jobs_filled, _NO_JOB_FILLED)
            * _factor(self.steps_use_list * self.steps_make_dish, _USELESS_STEPS)
            * _factor(self.target_agreement, _NO_AGREEMENT)
        )


def _factor(part: float, floor: float) -> float:
    return floor + (1 - floor) * part


def parts_of(request: EditRequest, edited: Version, lines: Sequence[Line]) -> Parts:
    changes = Changes(request, edited.items)
    method = method_of(edited.recipe)
    replaced = {s.new.purchases[0]: s.old.purchases[0] for s in changes.swaps if s.new}
    models = (method_of(one.recipe) for one in (request.base, *request.targets.values()))
    return Parts(
        _diet_met(changes, edited, lines),
        changes.kept(),
        changes.without_extras(),
        changes.jobs_filled(),
        _steps_use_list(changes, edited),
        max(likeness(method, model, replaced) for model in models),
        max(
            (agreement(changes.as_set(), t.as_set()).f1 for t in targets_changes(request)),
            default=0.0,
        ),
    )


class StepFoods(NamedTuple):
    #: The listed foods that the steps mention.
    listed: frozenset[str]
    #: The other foods that they use, or name in place of a listed one. Not those only suggested.
    unlisted: frozenset[str]


@lru_cache(maxsize=CACHED_RECIPES)
def step_foods(recipe: ParsedRecipe) -> StepFoods:
    found = list(recipe.mentions())
    used = [mention for mention in found if mention.use == "used"]
    said = filter(None, (stood_in_for(m.text, m.ingredient, recipe.lexicon) for m in used))
    return StepFoods(
        frozenset(m.ingredient for m in found if m.listed),
        frozenset(m.ingredient for m in used if not m.listed).union(said),
    )


def _unlisted(versions: Sequence[Version], lexicon: Lexicon) -> set[str]:
    foods = chain(*(step_foods(version.recipe).unlisted for version in versions))
    return set(map(lexicon.purchase, foods))


def _diet_met(changes: Changes, edited: Version, lines: Sequence[Line]) -> float | None:
    request = changes.request
    diet, lexicon = request.diet, request.lexicon
    called_for = _unlisted([edited], lexicon) - purchases_of(edited.items)
    if diet in SOFT_DIETS:
        unknown = sum(item.name not in lexicon for item in changes.added)
        in_list = lowered(changes)
        # The list must not look lighter by leaving out a food that the steps still use.
        called_for -= _unlisted([request.base], lexicon) - purchases_of(request.base.items)
    elif diet in lexicon.diets:
        verdicts = [line.diets[diet].verdict for line in lines]
        unknown = verdicts.count(Verdict.unknown)
        in_list = float(Verdict.violates not in verdicts)
    else:
        return None
    if not edited.items:
        return 0.0
    # A target may list "oil or butter" and go on to say "butter". Its own words are excused.
    called_for -= _unlisted([t for t in request.targets.values() if _follows(edited, t)], lexicon)
    is_broken = any(lexicon.breaks(food, diet) for food in called_for)
    return in_list * _PER_UNKNOWN**unknown * (_BROKEN_IN_STEPS if is_broken else 1)


def _steps_use_list(changes: Changes, edited: Version) -> float:
    """The share of the list that the steps use, less what they use and it lacks."""
    request, lexicon = changes.request, changes.request.lexicon
    named = _named(edited, lexicon)
    is_collective = any(map(_COLLECTIVE.search, edited.recipe.step_texts))
    if not changes.items or not (named or is_collective):
        return 0.0
    # Real recipes leave foods unnamed too, and an edit need not do better than they do.
    models = [request.base, *(t for t in request.targets.values() if _follows(edited, t))]
    excused = set().union(*(purchases_of(m.items) - _named(m, lexicon) for m in models))
    for old, new, _ in changes.swaps:
        if new and not excused.isdisjoint(old.purchases):
            excused.update(new.purchases)
    for item in chain(*(model.items for model in models)):
        if not named.isdisjoint(item.purchases):
            excused.update(item.purchases)

    def use(item: Item) -> float:
        is_used = any(one in named or one in excused for one in item.purchases)
        return 1.0 if is_used else _COLLECTIVELY * is_collective

    lacking = _unlisted([edited], lexicon) - _unlisted(models, lexicon) - {"water"}
    lacking -= purchases_of(edited.items)
    share = sum(map(use, changes.items.values())) / len(changes.items)
    return share * _PER_UNLISTED ** len(lacking)


def _named(version: Version, lexicon: Lexicon) -> set[str]:
    return set(map(lexicon.purchase, step_foods(version.recipe).listed))


def _follows(edited: Version, target: Version) -> bool:
    """Whether the edit has most of the target's steps. One "Preheat the oven" is not enough."""
    steps = set(target.recipe.step_texts)
    return 2 * len(steps.intersection(edited.recipe.step_texts)) > len(steps)
