"""A line's verdict for a diet or an allergen, from the verdicts of its foods."""

from collections.abc import Mapping
from typing import NamedTuple

from recipedata.food.lexicon import ALLERGENS, Lexicon
from recipedata.food.lexicon.verdicts import SEVERITY, Verdict
from recipedata.recipe.lines.grammar import Choice, Reading
from recipedata.recipe.lines.phrases import Food

#: What a verdict is called when it is about an allergen.
ALLERGEN_STATUS = {
    Verdict.violates: "contains",
    Verdict.depends: "may_contain",
    Verdict.unknown: "unknown",
    Verdict.ok: "not_found",
}
_OK = (Verdict.ok, "")


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str | None
    #: The entries that a cook who keeps the diet buys.
    keeps: tuple[str, ...]
    #: The verdict on the foods that the line asks for, without those that it only names.
    asked: Verdict


def entries(choices: tuple[Choice, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f.entry for choice in choices for f in choice.foods if f.entry))


def unrecognised(reading: Reading) -> tuple[str, ...]:
    foods = (*reading.foods, *reading.named, *reading.warned)
    return tuple(dict.fromkeys(food.unrecognised for food in foods if food.unrecognised))


def judge(reading: Reading, is_recipe: bool, diet: str, lexicon: Lexicon) -> Judgement:
    """The worst verdict of any choice.

    It only `depends` on what the cook can avoid, on a food that a purpose, a note or a warning
    names, and on another recipe for which the line stands.
    """
    keeps = entries(reading.choices)
    found = [_of_warning(food, _of_food(food, diet, lexicon)) for food in reading.warned]
    found += [
        _of_choice(choice, [_of_food(food, diet, lexicon) for food in choice.foods])
        for choice in reading.choices
    ]
    found += [_of_food(food, diet, lexicon) for food in reading.named if not food.entry]
    if is_recipe and keeps:
        found.append((Verdict.depends, _another_recipe(keeps[0])))
    asked, _ = _worst(found)
    for food in reading.named:
        verdict, reason = _of_food(food, diet, lexicon)
        if food.entry and verdict is not Verdict.ok:
            found.append((Verdict.depends, f"the line speaks of {food.entry}, and {reason}"))
    verdict, reason = _worst(found)
    if verdict not in (Verdict.ok, Verdict.violates):
        keeps = tuple(n for n in keeps if lexicon.verdict(n, diet)[0] is not Verdict.violates)
    return Judgement(verdict, reason or None, keeps, asked)


def allergens_in(
    reading: Reading, is_recipe: bool, lexicon: Lexicon
) -> Mapping[str, tuple[Verdict, str]]:
    """Each allergen that is not `ok` in the foods that a line asks for, with its reason.

    An unrecognised food, an unknown word in brackets or another recipe makes all `unknown` that
    the line does not surely have.
    """
    found = {
        allergen: _of_warning(food, judged)
        for food in reading.warned
        if food.entry
        for allergen, judged in lexicon.allergens(food.entry).items()
    }
    examples = (Choice((food,), optional=True) for food in reading.examples)
    for choice in (*reading.choices, *examples):
        of_foods = [lexicon.allergens(food.entry) if food.entry else {} for food in choice.foods]
        for allergen in {allergen for of_food in of_foods for allergen in of_food}:
            judged = _of_choice(choice, [of_food.get(allergen, _OK) for of_food in of_foods])
            if choice.is_passing and judged[0] is Verdict.violates:
                judged = Verdict.depends, f"{judged[1]}, but the line may only speak of it"
            found[allergen] = _worst([found.get(allergen, _OK), judged])
    doubts = [_not_listed(name) for name in (*unrecognised(reading), *reading.glosses)]
    if is_recipe:
        doubts += map(_another_recipe, entries(reading.choices))
    if doubts:
        unknown = (Verdict.unknown, doubts[0])
        return {allergen: _worst([found.get(allergen, _OK), unknown]) for allergen in ALLERGENS}
    return {allergen: found[allergen] for allergen in sorted(found, key=ALLERGENS.index)}


def _another_recipe(name: str) -> str:
    return f"{name} is another recipe, whose foods are not listed"


def _not_listed(name: str) -> str:
    return f"{name} is not in the lexicon"


def _of_warning(food: Food, judged: tuple[Verdict, str]) -> tuple[Verdict, str]:
    if judged[0] in (Verdict.ok, Verdict.unknown):
        return judged
    return Verdict.depends, f"the line warns that it may contain {food.entry}"


def _of_choice(choice: Choice, found: list[tuple[Verdict, str]]) -> tuple[Verdict, str]:
    """The verdict of a choice, from those `found` for its foods."""
    verdict, reason = _worst(found)
    if verdict is not Verdict.violates:
        return verdict, reason
    others = [pair for pair in found if pair[0] is not Verdict.violates]
    if not others and not choice.optional:
        return verdict, reason
    way_out = "the line offers an alternative" if others else "it is optional"
    return _worst([(Verdict.depends, f"{reason}, but {way_out}"), *others])


def _of_food(food: Food, diet: str, lexicon: Lexicon) -> tuple[Verdict, str]:
    known = lexicon.verdict(food.entry, diet) if food.entry else _OK
    if food.unrecognised and known[0] is not Verdict.violates:
        return Verdict.unknown, _not_listed(food.unrecognised)
    return known


def _worst(found: list[tuple[Verdict, str]]) -> tuple[Verdict, str]:
    if len(found) == 1:
        return found[0]
    return max(found, key=lambda pair: SEVERITY.index(pair[0]), default=_OK)
