"""A line's verdict for a diet, from the verdicts of its foods."""

from typing import NamedTuple

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.verdicts import SEVERITY, Verdict
from recipedata.recipe.lines.grammar import Choice, Reading
from recipedata.recipe.lines.phrases import Food


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str | None
    #: The entries that a cook who keeps the diet buys.
    keeps: tuple[str, ...]
    #: The verdict on the foods that the line asks for, without those that it only names.
    asked: Verdict


def entries(choices: tuple[Choice, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f.entry for choice in choices for f in choice.foods if f.entry))


def judge(reading: Reading, is_recipe: bool, diet: str, lexicon: Lexicon) -> Judgement:
    """The worst verdict of any choice.

    It only `depends` on what the cook can avoid, on a food that a purpose or a note names, and on
    another recipe for which the line stands.
    """
    keeps = entries(reading.choices)
    found = [_of_choice(choice, diet, lexicon) for choice in reading.choices]
    found += [_of_food(food, diet, lexicon) for food in reading.named if not food.entry]
    if is_recipe and keeps:
        found.append((Verdict.depends, f"{keeps[0]} is another recipe, whose foods are not listed"))
    asked, _ = _worst(found)
    for food in reading.named:
        verdict, reason = _of_food(food, diet, lexicon)
        if food.entry and verdict is not Verdict.ok:
            found.append((Verdict.depends, f"the line speaks of {food.entry}, and {reason}"))
    verdict, reason = _worst(found)
    if verdict not in (Verdict.ok, Verdict.violates):
        keeps = tuple(n for n in keeps if lexicon.verdict(n, diet)[0] is not Verdict.violates)
    return Judgement(verdict, reason or None, keeps, asked)


def _of_choice(choice: Choice, diet: str, lexicon: Lexicon) -> tuple[Verdict, str]:
    found = [_of_food(food, diet, lexicon) for food in choice.foods]
    verdict, reason = _worst(found)
    if verdict is not Verdict.violates:
        return verdict, reason
    others = [pair for pair in found if pair[0] is not Verdict.violates]
    if not others and not choice.optional:
        return verdict, reason
    way_out = "the line offers an alternative" if others else "it is optional"
    return _worst([(Verdict.depends, f"{reason}, but {way_out}"), *others])


def _of_food(food: Food, diet: str, lexicon: Lexicon) -> tuple[Verdict, str]:
    known = lexicon.verdict(food.entry, diet) if food.entry else (Verdict.ok, "")
    if food.unrecognised and known[0] is not Verdict.violates:
        return Verdict.unknown, f"{food.unrecognised} is not in the lexicon"
    return known


def _worst(found: list[tuple[Verdict, str]]) -> tuple[Verdict, str]:
    if len(found) == 1:
        return found[0]
    return max(found, key=lambda pair: SEVERITY.index(pair[0]), default=(Verdict.ok, ""))
