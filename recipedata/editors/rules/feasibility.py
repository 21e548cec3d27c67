"""Says when a recipe cannot be made to fit: it is built on a food, or would serve one raw."""

import re
from collections.abc import Iterator, Sequence

from recipedata.editors.rules.plan import Plan
from recipedata.editors.rules.sentences import Left
from recipedata.editors.rules.steps import is_flesh, loses_flesh
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe

_WHOLE = re.compile(
    r"(?i)\b(?:whole|racks?|legs? of|crown|standing rib|prime rib|suckling|live|hens?|roasting"
    r"|spiral|in (?:the|their) shells?|half shell)\b"
    r"|\b(?:pounds?|lbs?|kg)\b.*\b(?:turkey|duck|goose|capon)\b(?! \w)"
)
_CUT_UP = re.compile(
    r"(?i)\b(?:boneless|breasts?|chopped|cubed|cubes|cut (?:in|into|up)|diced|fillets?|ground"
    r"|pieces|shredded|sliced|thighs?|cooked)\b"
)
_CARCASS = re.compile(r"(?i)\b(?:truss\w*|cavity|spatchcock\w*|(?:back|breast|wish)bone|shuck)\b")
#: Dishes that are their eggs.
_EGG_DISH = re.compile(r"(?i)\b(?:omelet(?:te)?|frittata|souffl[eé]|quiche|eggs)s?\b")
#: A food is the dish if this many sentences about it cannot be rewritten.
_MAX_LEFT = 3
_READY = re.compile(
    r"(?i)\b(?:(?:pre)?cooked|canned|cans?|tinned|tins?|smoked|cured|roasted|grilled|rotisserie"
    r"|leftover|deli|sushi|sashimi|jerky)\b"
)
_HEATS = frozenset(
    """bake barbecue boil braise broil brown cook fry grill heat microwave poach roast saute sear
    simmer steam stew""".split()  # noqa: SIM905
)


def irreplaceable(
    recipe: Recipe, lines: Sequence[Line], plan: Plan, left: Sequence[Left]
) -> Iterator[str]:
    """Why each food that the dish is built on has no substitute on the diets."""
    for line in lines:
        for food in line.distinct_foods:
            if plan.removes(food) or (new := plan.for_diets(food)[0]) == food:
                continue
            stuck = {one.sentence for one in left if one.swap and one.swap.old == food}
            if new is None:
                if not line.has_alternatives and key(food)[-1] in key(recipe.title):
                    yield f"The dish is made of {food}, and no rule replaces it."
            elif new == "egg replacer" and _EGG_DISH.search(recipe.title):
                yield f"The dish is made of {food}, and {new} does not set as eggs do."
            elif loses_flesh(food, new, plan.lexicon):
                is_whole = _WHOLE.search(line.text) and not _CUT_UP.search(line.text)
                if is_whole or any(map(_CARCASS.search, stuck)) or len(stuck) >= _MAX_LEFT:
                    yield (
                        f"The method is written for {food} ({line.text}), and would not work "
                        f"with {new}."
                    )


def needs_cooking(line: Line, lexicon: Lexicon) -> bool:
    """Whether the line has raw meat or fish."""
    flesh = [food for food in line.distinct_foods if is_flesh(food, lexicon)]
    if flesh and re.search(r"(?i)\b(?:raw|uncooked|fresh|steaks?)\b", line.text):
        return True
    is_raw = not all(lexicon.has_trait(food, "eaten as bought") for food in flesh)
    return is_raw and not _READY.search(line.text)


def left_raw(recipe: ParsedRecipe, additions: Sequence[Line]) -> Iterator[str]:
    """Why each addition that must be cooked cannot go into a recipe that cooks nothing."""
    for line in (line for line in additions if needs_cooking(line, recipe.lexicon)):
        if not any(action.verb in _HEATS for step in recipe.steps for action in step.actions):
            yield (
                f"No step cooks anything, so the {line.name} would be raw. "
                f"Add 'cooked {line.name}' instead."
            )
