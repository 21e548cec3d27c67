"""Adds a food: its line gets an amount, and it goes in where additions.toml says."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from recipedata.editors.answer import Change
from recipedata.editors.rules.choosing import Judged, new_findings
from recipedata.editors.rules.conversion import converted
from recipedata.editors.rules.placing import steps_with
from recipedata.editors.rules.rewording import plural_if_usual
from recipedata.editors.rules.situations import Setting
from recipedata.editors.rules.terms import Terms
from recipedata.editors.rules.writing import Draft
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon import Ratio
from recipedata.food.swaps import Addition, additions, covers
from recipedata.recipe.amounts.units import MEASURES
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.lines import Line, read_line
from recipedata.recipe.lines.line import is_metric
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe

#: A dish of under the first weight, in grams, takes half the usual amount, and of over the second
#: twice as much.
_SMALL, _LARGE = 300, 2400


def with_addition(dish: Dish, asked: Line, terms: Terms) -> Judged:
    """The first way to add the line's food that `check` passes, or else the least faulty."""
    tried = []
    for judged in _ways(dish, asked, terms):
        tried.append(judged)
        if not judged.faults:
            break
    return min(tried, key=lambda one: len(one.faults))


def _ways(dish: Dish, asked: Line, terms: Terms) -> Iterator[Judged]:
    """Ends with a refusal."""
    food, lexicon = asked.distinct_foods[0], dish.lexicon
    function, name = function_of(food, lexicon), asked.name or food
    if function in ("salt", "seasoning") and _is_used(dish, food):
        line = asked.text if asked.amounts else f"{asked.text}, as the steps say"
        yield _judged(dish, name, [line], dish.recipe.step_texts)
    setting = Setting(dish, Ingredient(food, function, {0: asked}))
    ways = [way for way in additions() if covers(way.foods, food, lexicon)]
    # The amount for any food at all is far too much of some that have their own.
    ways = [way for way in ways if way.foods != ("any",)] or ways
    why = "No step of this dish would take the {food}."
    for way in (way for way in ways if setting.is_in(way.when)):
        if way.cannot:
            why = way.cannot
            break
        brought = (new for text in way.add for new in read_line(text, lexicon).foods[:1])
        steps = steps_with(dish, way, food, plural_if_usual(name))
        if steps is not None and all(map(terms.allows, brought)):
            lines = [_line(dish, way, asked), *(text.format(food=name) for text in way.add)]
            is_mixed_in = way.beside or way.at != "end"
            yield _judged(dish, name, lines, steps, _part_end(dish, steps) if is_mixed_in else None)
    yield _judged(dish, name, [], dish.recipe.step_texts)._replace(faults=[why.format(food=name)])


def _is_used(dish: Dish, food: str) -> bool:
    """Whether the steps put in a food that the list lacks: "season with salt"."""
    return any(
        mention.ingredient == food and not mention.text.endswith("ed") and "water" not in move.text
        for move in dish.moves
        for mention in move.sentence.foods
    )


def _part_end(dish: Dish, steps: Sequence[str]) -> int | None:
    """The number of the heading after the part of the list whose step has changed, if any."""
    old, lines = dish.recipe.step_texts, dish.recipe.lines
    changed = (
        (number, at)
        for number, pair in enumerate(zip(old, steps[len(steps) - len(old) :], strict=True))
        for at, (was, now) in enumerate(zip_longest(*pair))
        if was != now
    )
    place = next(changed, (len(old), 0))
    # A food with several lines may be in any part.
    own = {one.food: one.line for one in dish.ingredients if len(one.lines) == 1}
    before = (move for move in dish.moves if (move.step, move.sentence.start) <= place)
    named = [own[m.ingredient] for o in before for m in o.sentence.foods if m.ingredient in own]
    later = range(named[-1], len(lines)) if named else ()
    return next((at for at in later if lines[at].kind == "heading"), None)


def _judged(
    dish: Dish, name: str, added: list[str], steps: Sequence[str], at: int | None = None
) -> Judged:
    """The added lines go before the line numbered `at`, or else last."""
    recipe, why = dish.recipe, f"To add {name}."
    was = [*[None] * (len(steps) - len(recipe.step_texts)), *recipe.step_texts]
    changes = [Change("ingredient", None, line, why) for line in added]
    changes += (Change("step", a, b, why) for a, b in zip(was, steps, strict=True) if a != b)
    lines = [line.text for line in recipe.lines]
    at = len(lines) if at is None else at
    edited = Recipe(recipe.title, [*lines[:at], *added, *lines[at:]], steps)
    result = Dish(ParsedRecipe.read(edited, dish.lexicon))
    return Judged(Draft(edited, tuple(changes)), *new_findings(dish, result, {}, ("raw", "unsafe")))


def _line(dish: Dish, way: Addition, asked: Line) -> str:
    """As it was typed, if that has an amount or the list has none."""
    if asked.amounts or not any(line.amounts for line in dish.recipe.lines):
        return asked.text
    line = read_line(way.line.format(food=plural_if_usual(asked.text)), dish.lexicon)
    is_measured = line.amounts and line.amounts[0].unit in MEASURES
    if not is_measured or not dish.is_weighed or _SMALL <= dish.grams <= _LARGE:
        return line.text
    ratio = Ratio(1 / 2 if dish.grams < _SMALL else 2)
    return converted(line, ratio, metric=is_metric(dish.recipe.lines)) or line.text
