"""Gives oil to a substitute for meat that was fried in its own fat."""

import re
from collections.abc import Collection
from itertools import groupby

from msgspec.structs import replace

from recipedata.editors.rules.goals import Choice
from recipedata.editors.rules.method import Steps, signed
from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.situations import Setting
from recipedata.editors.rules.steps import loses_flesh, without_sausages
from recipedata.food.kitchen import function_of
from recipedata.food.swaps import covers
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.method import Move

_FRIES = re.compile(r"\b(?:brown|cook|fry|saut[eé]|sear)\b(?! (?:sugar|rice))")
_PAN = re.compile(r"\b(?:skillet|pan|saucepan|pot|stockpot|wok|dutch oven)\b(?![ -]fry)")
_NEW_PAN = re.compile(rf"\b(?:an?|large|medium|heavy|\d+-\w+) (?:[\w,-]+ ){{0,3}}{_PAN.pattern}")
_FATTY = ("bacon", "pancetta", "sausage", "ground meat", "ground beef", "ground pork")
_GREASED = re.compile(
    r"\b(?:oil(?:ed)?|butter|margarine|melt|spray\w*|greased)\b"
    r"|\b(?:heat|in|to) (?:the )?(?:hot |reserved |bacon )*(?:fat|grease|drippings)\b"
)
#: With these, the meat is cooked in a liquid, or not on the stove.
_WET = re.compile(
    r"\b(?:water|broth|stock(?! pot)|marinade|(?:in|to) (?:the )?sauce|boil|simmer|slow cooker"
    r"|microwave|bake|baking|drip pan|roast(?:ing)?|grill|broil\w*)\b"
)
#: The sentences before and after the one that puts the meat in, in which its pan may be set up.
_BEFORE, _AFTER = 4, 1
#: More grams of tofu or seitan than these take a second spoon of oil.
_PANFUL = 200
_ORDER = r"\b(?:brown|cook|fry|saut[eé]|sear|stir) (?:the )?"
#: The food, and those that go in with it.
_FOODS = r"#(?: (?:cubes|mixture|patties|pieces|slices|strips))?(?:(?:,|,? and) (?:the )?[#@])*"
_NEW_HEAT = rf"\b(heat) (?=an? (?:[\w,-]+ ){{0,4}}{_PAN.pattern})"
#: Where a sentence can take a fat and the word that joins it, the best first.
_PLACES = (
    (rf"{_ORDER}{_FOODS}(?= (?:until|over|for|with|\d)|[.;])", "in"),
    (rf"{_FOODS}(?= (?:in|into|to|on) [\w, -]{{0,30}}{_PAN.pattern})", "with"),
    (rf"{_FOODS}(?= (?:until|over|for|together|thoroughly|\d|and cook|and saut)|[.;])", "with"),
    (rf"{_ORDER}\w+(?= (?:in|on|until|over|for)\b)", "with"),
    (_PAN.pattern, "with"),
)


def cook_in(steps: Steps, fat: str, foods: Collection[str]) -> None:
    """Names a fat where one of `foods` is first fried."""
    if not (passages := [one for one in steps.passages if one.text]):
        return None
    entry = next((at for at, one in enumerate(passages) if one.names(foods)), 0)
    texts = [one.text.lower() for one in passages]
    fried = (at for at, text in enumerate(texts) if _PAN.search(text) or _FRIES.search(text))
    at = next((at for at in fried if at >= entry), entry)
    if not passages[at].names(foods) and "the oil" in texts[at]:
        return None
    places = [(one, _NEW_HEAT, rf"\1 the {fat} in ") for one in passages[max(at - 1, 0) : at + 1]]
    places += [(passages[at], words, rf"\g<0> {link} the {fat}") for words, link in _PLACES]
    for one, words, put in places:
        text = one.masked(foods)
        if (new := signed(words).sub(put, text, count=1)) != text:
            return one.unmask(new, "")
    return steps.insert(f"Heat the {fat} in a pan.", passages[at], before=True)


def with_oil(one: Ingredient, choice: Choice, dish: Dish) -> Choice:
    """The choice, with oil if the meat went into a dry pan, and its substitute would stick."""
    is_meatless = choice.new and loses_flesh(one.food, choice.new, dish.lexicon)
    is_lean = is_meatless or "lean frying" in choice.swap.method
    is_ready = Setting(dish, one).is_in(["precooked"])
    if not is_lean or is_ready or choice.swap.add or not _is_fried_dry(one, dish):
        return choice
    spoons = "2 tbsp" if one.grams > _PANFUL and not is_marked(choice.new or "") else "1 tbsp"
    spoons = spoons if is_meatless else "2 tsp"
    why = "It gives off no fat, so it is fried in oil."
    return choice._replace(swap=replace(choice.swap, add=(f"{spoons} cooking oil",), why=why))


def _names(move: Move, one: Ingredient, dish: Dish) -> bool:
    """Whether a move has the food, and not by a word that is likelier to mean another."""
    words = groupby(move.sentence.foods, key=lambda mention: mention.start)
    meant = {m.ingredient for _, same in words for m in without_sausages(same, dish.lexicon)}
    return bool(one.foods & move.foods - ({m.ingredient for m in move.sentence.foods} - meant))


def _is_fried_dry(one: Ingredient, dish: Dish) -> bool:
    """Whether it is first heated by frying, with no fat or liquid since its pan was taken out."""
    moves = dish.moves
    heated = (
        at
        for at, move in enumerate(moves)
        if move.cooks or _PAN.search(move.text)
        if _names(move, one, dish) or (at and not move.foods and _names(moves[at - 1], one, dish))
    )
    if (at := next(heated, None)) is None:
        return False
    if not any(_FRIES.search(move.text) for move in moves[at : at + _AFTER + 1]):
        return False
    for move in reversed(moves[max(at - _BEFORE, 0) : at + 1]):
        jobs = {function_of(food, dish.lexicon) for food in move.foods - one.foods}
        is_wet = move.step == moves[at].step and (_WET.search(move.text) or "liquid" in jobs)
        if is_wet or _GREASED.search(move.text) or "fat" in jobs:
            return False
        if _NEW_PAN.search(move.text):
            return True
    return at < _BEFORE and covers(_FATTY, one.food, dish.lexicon)
