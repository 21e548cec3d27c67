"""Rewords a recipe's lines and steps for editors that choose only the new list's foods."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from recipedata.editors.rules.conversion import converted, ratio_for
from recipedata.editors.rules.lines import rewrite_line
from recipedata.editors.rules.steps import Outcomes, add_to_steps, rewrite_steps
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import Line
from recipedata.recipe.lines.line import is_metric
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Request


class Likeness(IntEnum):
    """How plainly one food can take another's place."""

    none = 0
    same_job = 1
    #: The written rules offer it.
    written = 2
    #: Apart from a mark, as gluten-free flour is flour.
    same_food = 3


def outcomes(request: Request, foods: Sequence[str], lexicon: Lexicon) -> Outcomes:
    """A food that left gives way to the new one that is most like it, or else to none.

    A banned food that only a step names goes too.
    """
    had, diets = request.recipe.ingredients, request.diets
    new = [food for food in dict.fromkeys(foods) if food not in had]

    def outcome(food: str) -> str | None:
        if food in foods:
            return food
        if food in had:
            # The base may have listed the substitute already: "milk or soy milk".
            kept = [f for f in foods if likeness(food, f, diets, lexicon) >= Likeness.written]
            return _likest(food, [*new, *kept], diets, lexicon)
        return _likest(food, foods, diets, lexicon) if lexicon.is_banned(food, diets) else food

    return outcome


def fit_lines(request: Request, foods: Sequence[str], lexicon: Lexicon) -> list[str]:
    """The request's lines with their amounts, for `foods`. One that replaces none has none."""
    if not request.lines:
        return list(foods)
    outcome, lines = (
        outcomes(request, foods, lexicon),
        ParsedRecipe.read(request.written, lexicon).lines,
    )
    metric, placed = is_metric(lines), set(map(outcome, request.recipe.ingredients))

    def measured(line: Line) -> Line:
        old = line.distinct_foods[0] if line.distinct_foods else ""
        new = outcome(old) if {*map(outcome, line.distinct_foods)} == {outcome(old)} else None
        ratio = ratio_for(old, new, line, lexicon) if new and new != old else None
        return line._replace(text=(ratio and converted(line, ratio, metric=metric)) or line.text)

    texts = (rewrite_line(measured(line), outcome, lexicon) for line in lines)
    return [*filter(None, texts), *(food for food in foods if food not in placed)]


def fit_steps(request: Request, foods: Sequence[str], lexicon: Lexicon) -> list[str]:
    """The steps of the request's recipe, with `foods` as its list. Both lists are of names.

    A new food that replaces none gets a sentence.
    """
    base, outcome = request.recipe, outcomes(request, foods, lexicon)
    new = [food for food in dict.fromkeys(foods) if food not in base.ingredients]
    recipe = ParsedRecipe.of_foods(base.title, base.ingredients, base.steps, lexicon)
    recipe = rewrite_steps(recipe, outcome)
    for food in [food for food in new if food not in recipe.foods]:
        # The base's steps may use a food that its list lacks, such as water.
        listed = recipe.with_foods((*recipe.foods, food))
        is_used = any(mention.ingredient == food for mention in listed.mentions())
        recipe = listed if is_used else add_to_steps(recipe, [food], food)
    return list(filter(None, recipe.step_texts))


@lru_cache(maxsize=1 << 17)
def likeness(old: str, new: str, diets: tuple[str, ...], lexicon: Lexicon) -> Likeness:
    old_form, new_form = (lexicon.purchase(lexicon.plain_form(food)) for food in (old, new))
    if old_form == new_form:
        return Likeness.same_food
    written = (one for diet in diets for one in lexicon.substitutes(old, diet))
    if lexicon.purchase(new) in {lexicon.purchase(one.name) for one in written}:
        return Likeness.written
    shares_job = not lexicon.jobs(old).isdisjoint(lexicon.jobs(new))
    return Likeness.same_job if shares_job else Likeness.none


def _likest(old: str, foods: Iterable[str], diets: tuple[str, ...], lexicon: Lexicon) -> str | None:
    """Of equally alike foods, the one that shares most kinds with it, and then the first."""
    ranks = {
        new: (alike, len(lexicon.kinds(old) & lexicon.kinds(new)))
        for new in foods
        if (alike := likeness(old, new, diets, lexicon))
    }
    return max(ranks, key=ranks.__getitem__, default=None)
