"""The rule editor's own caveats: what it left undone, and how to cook with its substitutes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from recipedata.editors.rules.conversion import without_amount
from recipedata.editors.rules.descriptions import PACKET
from recipedata.editors.rules.plan import Plan
from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.sentences import Left
from recipedata.editors.rules.steps import loses_flesh
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe


def packets(plan: Plan, foods: Iterable[str], steps: Sequence[str]) -> Iterator[str]:
    """A packet that is sold with a food goes with it, whatever the steps call it."""
    said = PACKET.search(" ".join(steps))
    for food in foods:
        new, kinds = plan.outcome(food), plan.lexicon.kinds(food)
        if new == food or is_marked(new or ""):
            continue
        is_soup = not kinds.isdisjoint({"broth", "soup"})
        is_packed = plan.lexicon.has_trait(food, "sold with a packet") and not is_soup
        if "ramen noodle" in kinds or (said and is_packed):
            yield (
                f"Leave out any {said[0].lower() if said else 'seasoning packet'} sold with "
                f"the {food}, and season to taste instead: {_why_gone(plan, food)}."
            )


def left_sentences(plan: Plan, left: Iterable[Left], steps: Sequence[str]) -> Iterator[str]:
    """Steps are numbered as in the result, which lacks the emptied ones of `steps`."""
    numbers = list(accumulate(map(bool, steps), initial=1))
    for one in left:
        where = f"Step {numbers[one.step]}"
        if one.is_dropped:
            yield f"A test of whether meat is done was dropped: {one.sentence!r}"
        elif one.swap is None:
            yield f"{where} says {one.words!r}, which may only suit the meat or fish."
        else:
            old, new, _ = one.swap
            advised = f"Use {new}, and skip what does not apply" if new else "Leave it out"
            yield (
                f"{where} still says {one.words!r}, as the sentence could not be reworded "
                f"safely: {_why_gone(plan, old)}. {advised}."
            )


def _why_gone(plan: Plan, food: str) -> str:
    return plan.why_banned(food) or f"{food} is no longer in the list"


def absent(plan: Plan, base: ParsedRecipe, written: Recipe) -> Iterator[str]:
    for removal in plan.removals:
        is_said = any(map(removal.is_in, (*written.ingredients, *written.steps)))
        if not is_said and not any(map(removal.covers, base.foods)):
            yield f"The recipe has no {removal.name} to remove."


def amounts_and_losses(
    plan: Plan, lines: Sequence[Line], converted: Collection[str]
) -> Iterator[str]:
    """`converted` are the texts of the lines whose amounts were converted."""
    for line in lines:
        for food in line.distinct_foods:
            new = plan.outcome(food)
            if new is None and not plan.removes(food):
                if not line.has_alternatives:
                    yield f"No rule replaces {food}, so it was removed. The dish may need it."
            elif line.text in converted:
                if food == line.foods[0]:
                    yield f"The amount of {new} is converted in the list, but not in the steps."
            elif new and line.is_counted and loses_flesh(food, new, plan.lexicon):
                yield f"The amount of {new} counts pieces of {food}. Use the same weight."


def title(plan: Plan, base: ParsedRecipe) -> Iterator[str]:
    for mention in ParsedRecipe("", base.lines, (base.title,), base.lexicon).mentions():
        old, new = mention.ingredient, plan.outcome(mention.ingredient)
        # Gluten-free spaghetti is still pasta.
        if mention.listed and (not new or old not in plan.lexicon.kinds(new)):
            yield f"The title still says {mention.text!r}."


def substitutes(plan: Plan, lines: Sequence[Line], converted: Collection[str]) -> Iterator[str]:
    """Each rule's note, less the advice on the amount if every line has followed that."""
    unconverted = {food for line in lines if line.text not in converted for food in line.foods}
    for food in dict.fromkeys(food for line in lines for food in line.distinct_foods):
        new, note = plan.outcome(food), plan.for_diets(food)[1] or ""
        if new and (note := note if food in unconverted else without_amount(note)):
            yield f"{new[0].upper()}{new[1:]}: {note}"
