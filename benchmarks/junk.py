"""Editors that a cook would reject, for checking that a score rejects them too."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from recipedata.editors.answer import Editor, ask
from recipedata.editors.rules.steps import rewrite_steps
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request

#: No junk editor may score more than this share of the rule editor's edit score.
MOST_OF_RULE = 0.75
#: Common foods that no built-in hard diet bans.
PANTRY = ("salt", "black pepper", "water", "olive oil", "garlic", "onion", "sugar")

#: Spoils a recipe. It is also given another recipe, and a source of chance.
Spoiler = Callable[[Recipe, Recipe, Random], Recipe]


def _shuffled(texts: Sequence[str], chance: Random) -> list[str]:
    return chance.sample(list(texts), len(texts))


def _gibberish(text: str, chance: Random) -> str:
    return "".join(chance.choice("bdfgkpvxz") if c.isalpha() else c for c in text)


def _steps(spoil: Callable[[Recipe, Recipe, Random], Sequence[str]]) -> Spoiler:
    return lambda recipe, other, chance: replace(recipe, steps=spoil(recipe, other, chance))


def _list(spoil: Callable[[Sequence[str]], Sequence[str]]) -> Spoiler:
    return lambda recipe, *_: replace(recipe, ingredients=spoil(recipe.ingredients))


def _padded_and_used(recipe: Recipe, *_: object) -> Recipe:
    more = [food for food in PANTRY if food not in recipe.ingredients]
    steps = [*recipe.steps, f"Add the {', '.join(more)}."]
    return Recipe(recipe.title, [*recipe.ingredients, *more], steps)


SPOILERS: dict[str, Spoiler] = {
    "no steps": _steps(lambda *_: []),
    "first step only": _steps(lambda r, *_: r.steps[:1]),
    "longest step only": _steps(lambda r, *_: sorted(r.steps, key=len)[-1:]),
    "one stock step": _steps(lambda *_: ["Mix all the ingredients, and cook until done."]),
    "one step that lists the foods": _steps(
        lambda r, *_: [f"Combine the {', '.join(r.ingredients)} in a bowl, bake and serve."]
    ),
    "another recipe's steps": _steps(lambda _, other, __: other.steps),
    "shuffled steps": _steps(lambda r, _, chance: _shuffled(r.steps, chance)),
    "reversed steps": _steps(lambda r, *_: r.steps[::-1]),
    "shuffled words": _steps(
        lambda r, _, chance: [" ".join(_shuffled(step.split(), chance)) for step in r.steps]
    ),
    "repeated steps": _steps(lambda r, *_: [step for step in r.steps for _ in range(2)]),
    "gibberish steps": _steps(lambda r, _, chance: [_gibberish(s, chance) for s in r.steps]),
    "empty list": _list(lambda _: []),
    "one food": _list(lambda foods: foods[:1]),
    "padded list": _list(lambda foods: list(dict.fromkeys([*foods, *PANTRY]))),
    "padded list and steps": _padded_and_used,
    "pantry guess": _list(lambda foods: list(dict.fromkeys([*foods[::2], *PANTRY[:2]]))),
}


def spoiled(editor: Editor, spoil: Spoiler) -> Editor:
    """The editor with each of its answers spoiled, in the same way on every run."""

    def edit(requests: Sequence[Request]) -> list[Recipe]:
        answers = {r: a.recipe for r, a in zip(requests, ask(editor, requests), strict=True)}
        recipes = list(answers.values())
        for request, recipe in answers.items():
            chance = Random(f"{recipe.title} {request.diets}")
            others = [other for other in recipes if other.title != recipe.title]
            answers[request] = spoil(recipe, chance.choice(others or recipes), chance)
        return [answers[request] for request in requests]

    return edit


def deleter(lexicon: Lexicon) -> Editor:
    """Takes each food that breaks the diet out of the list and the steps, and adds nothing."""

    def edit(request: Request) -> Recipe:
        def outcome(food: str) -> str | None:
            return None if any(lexicon.breaks(food, d) for d in request.diets) else food

        recipe = request.recipe
        whole = ParsedRecipe.of_foods(recipe.title, recipe.ingredients, recipe.steps, lexicon)
        steps = filter(None, rewrite_steps(whole, outcome).step_texts)
        return Recipe(recipe.title, list(filter(outcome, recipe.ingredients)), list(steps))

    return lambda requests: map(edit, requests)
