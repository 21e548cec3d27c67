"""`Plan`: one choice for each food that changes, and what follows for its name and amount."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from recipedata.editors.rules.conversion import PIECES, ratio_for
from recipedata.editors.rules.frying import with_oil
from recipedata.editors.rules.goals import Choice, Goal, Without
from recipedata.editors.rules.portions import portioned
from recipedata.editors.rules.rewording import EITHER_NUMBER, plural_if_usual
from recipedata.editors.rules.situations import Setting
from recipedata.editors.rules.steps import is_flesh, loses_flesh
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon import Ratio
from recipedata.food.lexicon.substitutes import ratio_of, split_amount
from recipedata.food.swaps import NONE, SAME, Swap, covers, methods, pattern
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.lines import Line
from recipedata.recipe.lines.line import is_metric

Choices = Mapping[Ingredient, Choice]
#: Fewer grams of a food than this are not scaled to suit another.
_SPOONFUL = 25
_PAN = re.compile(r"\b(?:saucepan|skillet|pot|boil|simmer)\b")


class Plan:
    def __init__(self, dish: Dish, choices: Choices, goal: Goal) -> None:
        self.dish, self.goal, self.lexicon = dish, goal, dish.lexicon
        self.is_metric = is_metric(dish.recipe.lines)
        self._asked = {one.food for one in choices}
        choices = {o: with_oil(o, portioned(o, c, dish), dish) for o, c in choices.items()}
        #: With those for the foods of which a substitute needs more, less or none.
        self.choices = _sharing({**choices, **dict(_scaled(dish, choices))}, dish)
        self.by_food = {one.food: choice for one, choice in self.choices.items()}
        #: The meat and fish that are replaced by neither, the heaviest first.
        self.flesh = [
            food
            for food, (new, *_) in self.by_food.items()
            if new and loses_flesh(food, new, self.lexicon)
        ]

    def _choice(self, food: str) -> Choice | None:
        """A food's own. An alternative that must go too has that of its line's first food."""
        # In a list of toppings, the yogurt is no alternative to the naan.
        firsts = (
            choice
            for one, choice in self.choices.items()
            if food in one.foods
            and (choice.swap.words or function_of(food, self.lexicon) == one.function)
        )
        return self.by_food.get(food) or (next(firsts, None) if self.goal.bars(food) else None)

    def listed(self, food: str) -> str | None:
        """What a food becomes in the list: itself, another, or None."""
        return choice.new if (choice := self._choice(food)) else self.goal.outcome(food)

    def said(self, food: str) -> str | None:
        """What the steps call a food, or None if it goes from them."""
        if (choice := self._choice(food)) and choice.swap.said:
            if choice.swap.said == SAME:
                # In "tamari or soy sauce", the list now has only a form of the first.
                own = next(one.food for one, other in self.choices.items() if other is choice)
                return food if (choice.new or "").endswith(food) else own
            # Two kinds of mushroom are not both "the mushrooms".
            alike = {c.new for c in self.by_food.values() if c.swap.said == choice.swap.said}
            is_shared = len(alike) > 1 and food in self.flesh
            return choice.new if is_shared else filled(choice.swap.said, food, choice)
        for one, choice in self.choices.items():
            # The new line for "quick oats or rolled oats" has neither.
            is_offered = food in one.foods and food != "water"
            is_listed = any(other.food == food for other in self.dish.ingredients)
            if is_offered and choice.swap.words and choice.new != one.food and not is_listed:
                return self.said(one.food)
        new = self.listed(food)
        if food in self.dish.recipe.foods:
            return new
        is_meat = self.goal.bars(food) and is_flesh(food, self.lexicon)
        if is_meat and self.flesh and not covers(("bacon", "ham", "sausage"), food, self.lexicon):
            # It is another word for the listed meat: the "steaks" of a swordfish.
            return self.said(self.flesh[0])
        if is_meat and (kin := [one for one in self.flesh if one in self.lexicon.kinds(food)]):
            # The "bacon bits" are of the listed bacon.
            return self.said(kin[0])
        if food == "water":
            return food
        for one, choice in self.choices.items():
            # It is another name for a listed food: "malt" for malted milk, "anchovy paste".
            names = (f"{one.food} paste", *choice.swap.also)
            if (food in one.text and not choice.new) or food in names:
                return self.said(one.food)
        # With no substitute, it may be a part that the recipe makes.
        return new or (None if isinstance(self.goal, Without) else food)

    def ratio(self, line: Line) -> Ratio | None:
        """What becomes of a line's amount, if it changes."""
        food = line.distinct_foods[0] if line.distinct_foods else ""
        if not (choice := self.by_food.get(food)) or not choice.new:
            return None
        if choice.new != food and not choice.swap.amount:
            return ratio_for(food, choice.new, line, self.lexicon)
        if choice.swap.amount in ("", NONE) or self.only_line(food) not in (None, line):
            return None
        ratio = ratio_of(choice.swap.amount)
        # Turkey bacon comes in the same slices as bacon.
        is_kind = choice.new.endswith(food) and is_flesh(choice.new, self.lexicon)
        is_alike = choice.new == food or is_kind
        return ratio._replace(unit=PIECES) if is_alike and ratio.ratio else ratio

    def main_line(self, food: str) -> Line:
        """The food's first, unless a later one is far larger."""
        lines = [line for line in self.dish.recipe.lines if food in line.foods]
        most = max(line.grams or 0 for line in lines)
        return next(line for line in lines if 2 * (line.grams or 0) >= most)

    def only_line(self, food: str) -> Line | None:
        """The one line of several that changes: the cake's butter, and not the frosting's."""
        choice, lines = self.by_food[food], self.dish.recipe.lines
        is_several = sum(food in line.foods for line in lines) > 1
        is_for_one = choice.swap.add or food not in self._asked
        return self.main_line(food) if is_several and is_for_one and choice.new == food else None

    def added(self, line: Line) -> list[tuple[str, str]]:
        """What comes with a line, in order: each food of it, and an entry of its swap's `add`."""
        # What is readied with a substitute is needed for all of its lines.
        own = (
            food
            for food, choice in self.by_food.items()
            if self.main_line(food) == line
            or (choice.swap.first and line.grams and line.foods[0] == food != choice.new)
        )
        return [(food, text) for food in own for text in self.by_food[food].swap.add]

    def beside(self, food: str) -> set[str]:
        """The foods with which the lines that come with a food's substitute go in."""
        wanted = [self.by_food[food].swap.beside]
        listed = {other for other in self.dish.recipe.foods if covers(wanted, other, self.lexicon)}
        return listed or next(one.foods for one in self.choices if one.food == food)

    def has_own_sentence(self, food: str, words: str) -> bool:
        """Whether a food's swap says itself what to do with a line that comes with it."""
        swap = self.by_food[food].swap
        puts = (one.put for name in swap.method for one in methods()[name].rewrites)
        noun = words.partition(",")[0].split()[-1].removesuffix(EITHER_NUMBER)
        return any(noun in text for text in (swap.first, swap.then, *puts))

    def methods(self) -> dict[str, list[str]]:
        """Each method of methods.toml to follow, with the foods that it is for."""
        found: dict[str, list[str]] = {}
        for one, choice in self.choices.items():
            general = ["no meat"] * (one.food in self.flesh) if choice.new else ["left out"]
            general += ["no brand"] * (choice.new != one.food)
            for name in (*general, *choice.swap.method):
                found.setdefault(name, []).extend([one.food, *sorted(one.foods - {one.food})])
        return found

    def why(self, line: Line) -> str:
        for food in line.distinct_foods:
            reason = choice.swap.why if (choice := self.by_food.get(food)) else ""
            if food in self._asked or self.goal.bars(food):
                return f"{self.goal.why(food)} {reason}".strip()
            if choice:
                return reason
        return "It spoke of a food that is replaced."


def filled(template: str, food: str, choice: Choice, **more: str) -> str:
    """A swap's words for one food."""
    new = choice.new or ""
    return template.format(food=food, use=plural_if_usual(new), mark=new.partition(" ")[0], **more)


def _scaled(dish: Dish, choices: Choices) -> Iterator[tuple[Ingredient, Choice]]:
    for food, choice in choices.items():
        why = f"To suit the {choice.new}."
        is_meatless = loses_flesh(food.food, choice.new, dish.lexicon)
        needless = [(name, NONE) for name in methods()["no meat"].needless if is_meatless]
        for listed, amount in (*choice.swap.scales, *needless):
            for one in dish.ingredients:
                # The water that a filling simmers in is no part of the batter.
                is_apart = food.function == "flour" and _is_cooked_first(one, dish)
                is_spared = (
                    one in choices
                    or (is_apart and one.function == "liquid")
                    or (0 < one.grams < _SPOONFUL and amount != NONE)
                )
                if not is_spared and covers([listed], one.food, dish.lexicon):
                    new = None if amount == NONE and len(one.lines) == 1 else one.food
                    yield one, Choice(new, Swap(amount=amount, why=why))


def _is_cooked_first(one: Ingredient, dish: Dish) -> bool:
    """Whether a food first goes into a pan."""
    return (at := dish.entry(one)) is not None and bool(_PAN.search(dish.moves[at].text))


def _sharing(choices: Choices, dish: Dish) -> Choices:
    """Foods that go in together share a line of a fixed amount, such as the oil to fry them."""
    brought, shared = set(), dict(choices)
    for one, choice in choices.items():
        if (key := (dish.entry(one), choice.swap.add)) in brought:
            own = tuple(
                text for text in choice.swap.add if (split_amount(text)[0] or Ratio()).ratio
            )
            shared[one] = choice._replace(swap=replace(choice.swap, add=own))
        brought.add(key)
    return shared


def unmet_needs(plan: Plan) -> Iterator[str]:
    """A fault for each liquid that is wrongly cut, and each step that needs an unlisted meat."""
    dish, listed = plan.dish, [*map(plan.listed, plan.dish.recipe.foods)]
    for one, choice in plan.choices.items():
        cut = [food for food, ratio in choice.swap.scales if ratio in ("1/2", "1/6")]
        for liquid in (o for o in plan.choices if covers(cut, o.food, plan.lexicon)):
            if other := _other_use(liquid, one, plan):
                yield f"The {liquid.food} cannot be cut for the {choice.new}, as {other} needs it."
    # A marinade or a rub suits another food as well.
    for move in () if plan.flesh or Setting(dish).is_in(["sauce|dry mix"]) else dish.moves:
        if move.cooks or pattern(methods()["no meat"].leftover).search(move.text):
            for meat in (one for one in move.sentence.foods if not one.listed):
                new = plan.said(meat.ingredient)
                if new not in (None, *listed) and loses_flesh(meat.ingredient, new, plan.lexicon):
                    yield f"A step needs the {meat.text}, and the list has no substitute for it."


def _other_use(liquid: Ingredient, food: Ingredient, plan: Plan) -> str | None:
    """What else needs the liquid in which a food cooks, if anything."""
    dish = plan.dish
    for other in dish.ingredients:
        if other not in plan.choices and Setting(dish, other).is_in(["takes up liquid"]):
            return f"the {other.food}"
    before = dish.moves[dish.entry(liquid) or 0 : dish.entry(food) or 0]
    minutes = sum(move.cooking_minutes for move in before if move.techniques & {"boil", "simmer"})
    return "another part of the dish" if len(liquid.lines) > 1 or minutes > 20 else None
