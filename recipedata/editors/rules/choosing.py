"""Meets one goal: writes plans out, labels and checks each, and takes the best."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from recipedata.editors.rules.goals import Choice, Goal, HardDiet, SoftDiet
from recipedata.editors.rules.plan import Choices, Plan
from recipedata.editors.rules.writing import Draft, write
from recipedata.food.kitchen import unmarked
from recipedata.food.lexicon import Verdict
from recipedata.food.nutrients import IN_WORDS, SOFT_DIETS
from recipedata.recipe.checks import findings_of
from recipedata.recipe.checks.finding import Finding
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.labels import findings_in
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe
from recipedata.recipe.soft import soft_verdicts

#: So many plans are tried after the first.
_MOST_PLANS = 6
#: The least fall in a soft diet's nutrient that is worth a new recipe.
_LEAST_FALL = {"low_calorie": 0.1, "low_carb": 0.2, "low_fat": 0.15, "low_sugar": 0.15}
_IF_SPARED = 1.4
#: Where other parts of the request made it fall by this much, nothing more is cut.
_ENOUGH = 0.4


class Judged(NamedTuple):
    """A draft's `faults` rule it out. Its `doubts` only make another the better one."""

    draft: Draft
    faults: list[str]
    doubts: list[str]

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.faults), len(self.doubts)


def best(dish: Dish, goal: Goal) -> Judged:
    """Starts from each food's first choice. While that has faults, it tries one other at a time."""
    if isinstance(goal, SoftDiet) and (goal.fall(dish.recipe) or 0) >= _ENOUGH:
        return Judged(Draft(_as_written(dish)), [], [])
    choices = {one: goal.choices(one, dish) for one in goal.obstacles(dish)}
    refusals = {
        one: some[-1].swap.cannot.format(food=one.food)
        for one, some in choices.items()
        if some[-1].swap.cannot
    }
    plan = {one: some[0] for one, some in choices.items()}
    if stuck := [why for one, why in refusals.items() if _ends(one, plan[one], goal)]:
        return Judged(Draft(_as_written(dish)), stuck, [])
    chosen = _judged(dish, plan, goal)
    others = ((one, other) for one, some in choices.items() for other in some[1:])
    # The foods that a fault speaks of come first.
    blame = " ".join(chosen.faults)
    ranked = sorted(
        others,
        key=lambda pair: (
            (plan[pair[0]].new or pair[0].food) not in blame and pair[0].food not in blame
        ),
    )
    for one, other in ranked[:_MOST_PLANS]:
        if not chosen.faults:
            break
        if not _ends(one, other, goal):
            tried = _judged(dish, plan | {one: other}, goal)
            if tried.cost < chosen.cost:
                plan, chosen = plan | {one: other}, tried
    return chosen._replace(faults=[*chosen.faults, *refusals.values()]) if chosen.faults else chosen


def _ends(one: Ingredient, choice: Choice, goal: Goal) -> bool:
    """Whether a choice leaves a food with which the goal cannot be met."""
    return bool(choice.swap.cannot) and (choice.swap.decides or goal.bars(one.food))


def _as_written(dish: Dish) -> Recipe:
    recipe = dish.recipe
    return Recipe(recipe.title, [line.text for line in recipe.lines], recipe.step_texts)


def _judged(dish: Dish, plan: Choices, goal: Goal) -> Judged:
    changing = {o: c for o, c in plan.items() if c != Choice(o.food) and not c.swap.cannot}
    draft = write(Plan(dish, changing, goal))
    result = Dish(ParsedRecipe.read(draft.recipe, dish.lexicon))
    faults, doubts = new_findings(dish, result, {o.food: c.new for o, c in changing.items()})
    unmet = _unmet(dish, result, goal, is_changed=bool(draft.changes))
    return Judged(draft, [*unmet, *draft.faults, *faults], doubts)


def new_findings(
    base: Dish,
    result: Dish,
    successors: dict[str, str | None],
    grave_kinds: Collection[str] = ("unsafe",),
) -> tuple[list[str], list[str]]:
    """The faults and the doubts of `check`, less those that the base has too.

    A doubt of the `grave_kinds` counts as a fault.
    """
    found, lexicon = findings_of(result), base.lexicon
    excused = {
        (one.kind, unmarked(subject or "", lexicon))
        for one in (_findings(base) if found else ())
        for subject in (one.subject, successors.get(one.subject))
    }
    new = [one for one in found if (one.kind, unmarked(one.subject, lexicon)) not in excused]
    grave = [one for one in new if one.severity == "fault" or one.kind in grave_kinds]
    doubts = [one.message for one in new if one not in grave]
    return [f"It would not work. {one.message}" for one in grave], doubts


@lru_cache(maxsize=4)
def _findings(dish: Dish) -> list[Finding]:
    return findings_of(dish)


def _unmet(base: Dish, result: Dish, goal: Goal, *, is_changed: bool) -> Iterator[str]:
    """Why the result does not meet the goal, if so."""
    if isinstance(goal, HardDiet):
        for found in findings_in(result.recipe, ()):
            if found.concern == goal.name and found.verdict is Verdict.violates:
                yield f"No rule mends “{found.text}”: {found.why}."
    elif isinstance(goal, SoftDiet):
        yield from _too_high(base, result, goal, is_changed=is_changed)


def _too_high(base: Dish, result: Dish, goal: SoftDiet, *, is_changed: bool) -> Iterator[str]:
    nutrient = SOFT_DIETS[goal.name]
    sources, fall = goal.obstacles(base), goal.fall(result.recipe)
    if not sources or (is_changed and fall is None):
        return
    fall = fall or 0
    was_low = soft_verdicts(base.recipe)[goal.name][0] is Verdict.ok
    # With its main source as it was, a dish must gain more from the rest.
    main = sources[0]
    is_spared = any(
        one.food == main.food and one.amount_of(nutrient) >= main.amount_of(nutrient)
        for one in result.ingredients
    )
    if fall < _LEAST_FALL[goal.name] * (_IF_SPARED if is_spared else 1) and not (
        was_low and fall >= 0
    ):
        left = " and ".join(one.food for one in goal.obstacles(result)[:2])
        change = f"falls by only {fall:.0%}" if fall > 0.005 else "cannot be lowered"
        yield f"The {IN_WORDS[nutrient]} {change}, as the dish needs its {left}."
