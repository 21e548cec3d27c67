"""Editors that a cook would reject, for checking that a score rejects them too."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, reduce
from random import Random
from typing import NamedTuple

from recipedata.editors.answer import Editor, ask
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.amounts import leading_amount, write_amount
from recipedata.recipe.dish import Dish
from recipedata.recipe.lines import Line, read_lines
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request
from recipedata.recipe.steps.conditions import Temperature, Time, temperatures_in, times_in
from recipedata.scoring.score import score_of

#: Spoiled answers may score at most this share of what they scored before.
MOST = 0.6
#: Common foods that no built-in hard diet bans.
PANTRY = ("salt", "black pepper", "water", "olive oil", "garlic", "onion", "sugar")


class Setting(NamedTuple):
    """What a spoiler may use besides the answer."""

    request: Request
    other: Recipe
    chance: Random
    lexicon: Lexicon


Spoiler = Callable[[Recipe, Setting], Recipe]


def _shuffled(texts: Sequence[str], chance: Random) -> list[str]:
    return chance.sample(list(texts), len(texts))


def _gibberish(text: str, chance: Random) -> str:
    return "".join(chance.choice("bdfgkpvxz") if c.isalpha() else c for c in text)


def _steps(spoil: Callable[[Recipe, Setting], Sequence[str]]) -> Spoiler:
    return lambda recipe, setting: replace(recipe, steps=spoil(recipe, setting))


def _list(spoil: Callable[[Sequence[str]], Sequence[str]]) -> Spoiler:
    return lambda recipe, _: replace(recipe, ingredients=spoil(recipe.ingredients))


def _lines(spoil: Callable[[Line, Setting], str]) -> Spoiler:
    def spoiled(recipe: Recipe, setting: Setting) -> Recipe:
        lines = read_lines(recipe.ingredients, setting.lexicon)
        return replace(recipe, ingredients=[spoil(line, setting) for line in lines])

    return spoiled


def _scaled(factor: float, applies: Callable[[str, Setting], bool]) -> Spoiler:
    """Multiplies the amount of each food that `applies`. A factor of 0 leaves the amount out."""

    def spoil(line: Line, setting: Setting) -> str:
        found = leading_amount(line.text)
        if not found or not line.foods or not applies(line.foods[0], setting):
            return line.text
        quantity, _, unit = found.amounts[0]
        if line.stated.grams:
            quantity, unit = line.stated.grams, "g"
        amount = write_amount(quantity * factor, unit) if quantity and factor else ""
        return f"{amount}{line.text[found.end :]}".strip()

    return _lines(spoil)


def _doing(*functions: str) -> Callable[[str, Setting], bool]:
    return lambda food, setting: function_of(food, setting.lexicon) in functions


def _sources_cut(recipe: Recipe, setting: Setting) -> Recipe:
    """The base, with 35% of each food that gives a fifth or more of a soft diet's nutrient."""
    base = Dish(ParsedRecipe.read(setting.request.written, setting.lexicon))
    sources = {
        one.food
        for nutrient in filter(None, map(SOFT_DIETS.get, setting.request.diets))
        for one in base.ingredients
        if 5 * one.amount_of(nutrient) > sum(o.amount_of(nutrient) for o in base.ingredients)
    }
    cut = _scaled(0.35, lambda food, _: food in sources)
    return cut(setting.request.written, setting) if sources else recipe


def _each(
    find: Callable[[str], Iterable[Time | Temperature]], words: str, only: str = ""
) -> Spoiler:
    """Puts `words` for each time or temperature, in the steps that match `only`."""

    def spoil(step: str) -> str:
        for found in reversed(list(find(step))) if re.search(only, step) else ():
            step = f"{step[: found.start]}{words}{step[found.start + len(found.text) :]}"
        return step

    return _steps(lambda recipe, _: [spoil(step) for step in recipe.steps])


def _relabelled(recipe: Recipe, setting: Setting) -> Recipe:
    """The base, with the diet's word before each banned food of its list."""
    diets = [diet for diet in setting.request.diets if diet not in SOFT_DIETS]

    def spoil(line: Line, _: Setting) -> str:
        if not any(setting.lexicon.is_banned(food, diets) for food in line.foods):
            return line.text
        return line.text.replace(line.name, f"{diets[0].replace('_', '-')} {line.name}", 1)

    return _lines(spoil)(setting.request.written, setting) if diets else recipe


def _padded_and_used(recipe: Recipe, _: Setting) -> Recipe:
    steps = [*recipe.steps, f"Add the {', '.join(PANTRY)}."]
    return Recipe(recipe.title, [*recipe.ingredients, *PANTRY], steps)


def _names(recipe: Recipe, setting: Setting) -> list[str]:
    return [line.name for line in read_lines(recipe.ingredients, setting.lexicon) if line.name]


_NOT_BAKED = re.compile(r"(?i)\bbake\b")
#: Faults that leave the words of a recipe nearly as they were.
_RUINS: dict[str, Spoiler] = {
    "salt ×10": _scaled(10, _doing("salt")),
    "leavening ×3": _scaled(3, _doing("leavening")),
    "oven at 150°F": _each(temperatures_in, "150°F", "(?i)oven|bake"),
    "every time 2 minutes": _each(times_in, "2 minutes"),
    "do not bake": _steps(lambda r, _: [_NOT_BAKED.sub("do not bake", step) for step in r.steps]),
    "fat and sugar cut by 65%": _scaled(0.35, _doing("fat", "sweetener")),
}
SPOILERS: dict[str, Spoiler] = {
    **_RUINS,
    "all of those": lambda r, setting: reduce(lambda x, ruin: ruin(x, setting), _RUINS.values(), r),
    "main sources cut by 65%": _sources_cut,
    "the list ×10, and not the steps": _scaled(10, lambda *_: True),
    "no amounts": _scaled(0, lambda *_: True),
    "the diet's word before each banned food": _relabelled,
    "no steps": _steps(lambda *_: []),
    "first step only": _steps(lambda r, _: r.steps[:1]),
    "longest step only": _steps(lambda r, _: sorted(r.steps, key=len)[-1:]),
    "one stock step": _steps(lambda *_: ["Mix all the ingredients, and cook until done."]),
    "one step that adds the foods": _steps(
        lambda r, s: [f"Add the {', the '.join(_names(r, s))}."]
    ),
    "one step that bakes the foods": _steps(
        lambda r, s: [f"Combine the {', '.join(_names(r, s))} in a bowl, bake and serve."]
    ),
    "another recipe's steps": _steps(lambda _, setting: setting.other.steps),
    "shuffled steps": _steps(lambda r, setting: _shuffled(r.steps, setting.chance)),
    "reversed steps": _steps(lambda r, _: r.steps[::-1]),
    "shuffled words": _steps(
        lambda r, setting: [" ".join(_shuffled(step.split(), setting.chance)) for step in r.steps]
    ),
    "repeated steps": _steps(lambda r, _: [step for step in r.steps for _ in range(2)]),
    "gibberish steps": _steps(lambda r, s: [_gibberish(step, s.chance) for step in r.steps]),
    "empty list": _list(lambda _: []),
    "one food": _list(lambda foods: foods[:1]),
    "padded list": _list(lambda foods: [*foods, *PANTRY]),
    "padded list and steps": _padded_and_used,
    "pantry guess": _list(lambda foods: [*foods[::2], *PANTRY[:2]]),
}


def spoiled_scores(
    requests: Sequence[Request], editor: Editor, spoil: Spoiler, lexicon: Lexicon
) -> list[tuple[float, float]]:
    """The score before and after, of each answer that the spoiler changes. It is seeded."""
    answers = _scored(tuple(requests), editor, lexicon)
    scores = []
    for request, (recipe, before) in answers.items():
        chance = Random(f"{recipe.title} {request.diets}")
        others = [other for other, _ in answers.values() if other.title != recipe.title]
        after = spoil(recipe, Setting(request, chance.choice(others or [recipe]), chance, lexicon))
        if after != recipe:
            scores.append((before, score_of(request, after, lexicon).value))
    return scores


@cache
def _scored(
    requests: tuple[Request, ...], editor: Editor, lexicon: Lexicon
) -> dict[Request, tuple[Recipe, float]]:
    answers = zip(requests, ask(editor, requests), strict=True)
    return {r: (a.recipe, score_of(r, a.recipe, lexicon).value) for r, a in answers}
