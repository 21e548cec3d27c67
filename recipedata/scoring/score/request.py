"""The score's first question: is the request met?"""

from collections.abc import Callable, Iterator

from recipedata.food.kitchen import function_of, has_trait
from recipedata.food.lexicon import Verdict
from recipedata.food.nutrients import IN_WORDS, SOFT_DIETS
from recipedata.recipe import labels
from recipedata.recipe.checks.ranges import share_of
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.removal import Removal
from recipedata.recipe.soft import soft_verdicts
from recipedata.recipe.steps.language import is_english
from recipedata.scoring.score.comparison import Comparison, plain
from recipedata.scoring.score.less import is_cut_too_far
from recipedata.scoring.score.loss import DOUBT, FAULT, LAPSE, NEEDLESS, UNMET, Loss, loss

#: A soft diet is not met at all by the first of these falls in its nutrient, is met by the second,
#: and leaves nothing to wish for by the third.
_NO_FALL, _ENOUGH_FALL, _AMPLE_FALL = 0.05, 0.2, 0.5
#: A lighter dish may weigh this share of its base, and be no smaller a batch.
_LEAST_YIELD = 0.7
#: The grams of a food of which nothing gives the amount, by its function.
_USUAL_GRAMS = {"salt": 3, "seasoning": 3, "leavening": 5, "gum": 3, "spray": 1, "fat": 50}
_OTHER_GRAMS = 120


def losses(compared: Comparison) -> Iterator[Loss]:
    for diet in compared.request.diets:
        yield from (_soft if diet in SOFT_DIETS else _hard)(diet, compared)
    for addition in compared.additions:
        yield from _added(addition, compared)
    for removal in compared.removals:
        yield from _removed(removal, compared)


def _hard(diet: str, compared: Comparison) -> Iterator[Loss]:
    """What `label` finds in the lines and the steps."""
    recipe, lexicon, had = compared.answer.recipe, compared.lexicon, compared.base.recipe.foods
    if not is_english(recipe.step_texts):
        yield loss(
            "request_met", "diet", FAULT, f"It may not be {diet}: {labels.NOT_ENGLISH}.", diet
        )
    for concern, verdict, _, _, why, line, step in labels.findings_in(recipe, ()):
        foods = () if line is None else recipe.lines[line].foods
        new = [food for food in foods if food not in had]
        if concern != diet:
            continue
        if verdict is Verdict.violates:
            cost, opening = UNMET, "It is not"
        elif verdict is Verdict.unknown:
            cost, opening = DOUBT if new else NEEDLESS, "It may not be"
        elif foods and lexicon.breaks(foods[0], diet):
            # It is only optional, or the first of two choices.
            cost, opening = DOUBT, "It still offers what is not"
        elif any(has_trait(food, f"seldom {diet}", lexicon) for food in new):
            cost, opening = DOUBT, "It adds what is seldom"
        else:
            continue
        yield loss("request_met", "diet", cost, f"{opening} {diet}: {why}.", diet, line, step)
    yield from _offered(diet, lambda food: lexicon.breaks(food, diet), compared)


def _offered(
    subject: str, is_barred: Callable[[str], bool], compared: Comparison
) -> Iterator[Loss]:
    """A barred food as a line's second choice, or in advice."""
    for food, place in compared.answer.offers.items():
        if is_barred(food):
            cost = LAPSE if food in compared.base.offers else DOUBT
            yield loss("request_met", "offered", cost, f"It still offers {food}.", subject, *place)


def _soft(diet: str, compared: Comparison) -> Iterator[Loss]:
    """The nutrient must fall, unless the base was low in it already and stays so."""
    fall = _fall(SOFT_DIETS[diet], compared)
    was, now = (soft_verdicts(dish.recipe)[diet][0] for dish in (compared.base, compared.answer))
    name = IN_WORDS[SOFT_DIETS[diet]]
    if fall < _ENOUGH_FALL and not (was is now is Verdict.ok and fall > -_NO_FALL):
        lacking = min((_ENOUGH_FALL - fall) / (_ENOUGH_FALL - _NO_FALL), 1)
        change = f"falls by only {fall:.0%}" if fall > 0.005 else "does not fall"
        message = f"The {name} {change}. For {diet}, it should fall by {_ENOUGH_FALL:.0%}."
        yield loss("request_met", "diet", LAPSE + (UNMET - LAPSE) * lacking, message, diet)
    elif fall < _AMPLE_FALL and was is not Verdict.ok:
        is_low = now is not Verdict.violates
        cost = (NEEDLESS if is_low else LAPSE) * (_AMPLE_FALL - fall) / (_AMPLE_FALL - _ENOUGH_FALL)
        state = "could fall further" if is_low else "the dish is not yet low in it"
        message = f"The {name} falls by {fall:.0%}, and {state}."
        yield loss("request_met", "diet", cost, message, diet)
    replaced = {old.food for old in compared.base.ingredients if old not in compared.kept}
    yield from _offered(
        diet, lambda f: f in replaced and compared.lexicon.breaks(f, diet), compared
    )


def _fall(nutrient: str, compared: Comparison) -> float:
    """For the same batch, so that neither half a recipe nor more water is any lighter."""
    base, answer, batch = compared.base, compared.answer, compared.batch
    had = {old: _amount(nutrient, old, 1, compared) for old in base.ingredients}
    after = sum(_amount(nutrient, new, batch, compared) for new in answer.ingredients)
    # A cut that the dish does not bear is no way to meet the diet.
    too_far = (old for old in had if is_cut_too_far(old, compared))
    after += sum(had[old] * (1 - (compared.scale(old) or 1)) for old in too_far)
    left = after / before if (before := sum(had.values())) else 1.0
    if base.is_weighed and answer.is_weighed:
        # Less of all but the seasonings is a smaller batch too.
        shrunk = min(answer.grams / batch / base.grams / _LEAST_YIELD, 1)
        return min(1 - left, 3 * (1 - left / shrunk))
    return 1 - left


def _amount(nutrient: str, one: Ingredient, batch: float, compared: Comparison) -> float:
    """A food without a weight has that of the food it follows, and without figures its figures."""
    weighed = [line for line in one.measured if line.amounts]
    old, each = compared.predecessor.get(one), getattr(compared.lexicon.portion(one.food), nutrient)
    if weighed and all(line.weight.figures for line in weighed):
        # Words such as "for frying" do not make the same measure of a food weigh less.
        is_same = old and old.food == one.food and one.grams and "eaten" in old.sizes
        grams = old.grams * (compared.scale(old) or 0) if old and is_same else 0
        return one.amount_of(nutrient) * max(1 / batch, grams / (one.grams or 1))
    if old and (old.food == one.food or each is None):
        return _amount(nutrient, old, 1, compared) * (compared.scale(old) or 1)
    is_beside = one.lines[one.line].grams == 0 and one.function not in _USUAL_GRAMS
    usual = 0 if is_beside else _USUAL_GRAMS.get(one.function, _OTHER_GRAMS)
    grams = one.grams / batch or (old.grams if old else 0) or usual
    return grams * (each or 0) / 100


def _added(asked: Removal, compared: Comparison) -> Iterator[Loss]:
    lexicon, answer, food = compared.lexicon, compared.answer, asked.name

    def is_it(one: Ingredient) -> bool:
        is_named = asked.is_in(one.food) and one.function == function_of(food, lexicon)
        is_form = asked.covers(one.food) or plain(one.food, lexicon) == plain(food, lexicon)
        # The base's tomato paste is not the tomato that was asked for.
        is_added = one.food == food or compared.is_new(one) or compared.gain(one) > 0
        return (is_named or is_form) and is_added

    if not (added := list(filter(is_it, answer.ingredients))):
        yield loss("request_met", "not_added", UNMET, f"The list has no {food}.", food)
    elif not answer.has_catch_all and not any(map(answer.places_of, added)):
        message = f"No step uses the {food} that was asked for."
        yield loss("request_met", "not_added", UNMET, message, added[0].food, added[0].line)
    elif all(one.is_optional or _is_a_token(one, answer) for one in added):
        message = f"The {food} that was asked for is only optional, or too little to taste."
        yield loss("request_met", "not_added", FAULT, message, added[0].food, added[0].line)


def _is_a_token(one: Ingredient, dish: Dish) -> bool:
    measure = share_of(one, dish)
    is_mild = one.function not in ("seasoning", "salt", "leavening", "gum")
    return bool(is_mild and one.grams and measure.usual and measure.value < measure.usual[1].p1 / 2)


def _removed(removal: Removal, compared: Comparison) -> Iterator[Loss]:
    """Where the base has the very food, its other kinds may stay: tomato paste, without tomato."""
    recipe, lexicon, had = compared.answer.recipe, compared.lexicon, compared.base.recipe.foods
    named = {plain(kind, lexicon) for kind in removal.kinds}
    had_it = any(plain(food, lexicon) in named for food in had)

    def counts(food: str) -> bool:
        if food in had:
            return removal.covers(food) and (plain(food, lexicon) in named or not had_it)
        is_imitation = any(kind.startswith("imitation ") for kind in lexicon.kinds(food))
        return removal.covers(food) and not is_imitation

    for at, line in enumerate(recipe.lines):
        for food in filter(counts, line.foods):
            message = f"The list still has {food}."
            yield loss("request_met", "not_removed", UNMET, message, removal.name, at)
    for at, step in enumerate(recipe.steps):
        for mention in step.foods:
            if not mention.listed and mention.use == "used" and counts(mention.ingredient):
                message = f"A step still uses {mention.text.lower()}."
                yield loss("request_met", "not_removed", UNMET, message, removal.name, step=at)
    yield from _offered(removal.name, counts, compared)
