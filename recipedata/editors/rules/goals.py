"""The parts of a request, and what could be done about each food that stands in the way of one."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.situations import Setting
from recipedata.editors.rules.steps import is_contradiction
from recipedata.editors.rules.terms import Terms
from recipedata.food.kitchen import is_sold
from recipedata.food.lexicon import HARD_DIETS, Rulebook, Verdict
from recipedata.food.lexicon.stems import key
from recipedata.food.lexicon.substitutes import split_amount
from recipedata.food.lexicon.verdicts import FURTHER_DIETS
from recipedata.food.nutrients import IN_WORDS, SOFT_DIETS
from recipedata.food.swaps import NONE, SAME, Swap, covers, swaps_for
from recipedata.recipe.dish import Dish, Ingredient
from recipedata.recipe.lines import read_line
from recipedata.recipe.nutrition import weights
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.removal import Removal, pattern_of

_LENDERS = {
    "low_carb": ("low_carb", "low_sugar"),
    "low_calorie": ("low_calorie", "low_fat", "low_sugar"),
}
_EVERY_HARD_DIET = (*FURTHER_DIETS, *HARD_DIETS)
#: A food with less than this share of a soft diet's nutrient is not worth changing.
_WORTH = 0.03
#: Nor are fewer grams of it than these, a teaspoon, unless it is a sweetener.
_TRACE = 7


class Choice(NamedTuple):
    """`new` is the food itself if it stays, its substitute, or None if it goes."""

    new: str | None
    swap: Swap = Swap()
    #: The rulebook's advice on a substitute that no swap describes.
    note: str | None = None


class Goal:
    """One diet, or one food to remove. `name` is the diet's, or "removal"."""

    def __init__(self, name: str, terms: Terms, rulebook: Rulebook) -> None:
        self.name, self.terms, self.rulebook, self.lexicon = name, terms, rulebook, terms.lexicon
        self.outcome = cache(self._outcome)
        #: Matches the name of a food that must go, if the lexicon lacks it.
        self.unknown_words: str | None = None

    @property
    def lenders(self) -> tuple[str, ...]:
        """The goals whose swaps it uses."""
        raise NotImplementedError

    def obstacles(self, dish: Dish) -> list[Ingredient]:
        """The foods to change, the most important first."""
        raise NotImplementedError

    def bars(self, food: str) -> bool:
        """Whether a food must not be in the result."""
        return False

    def why(self, food: str) -> str:
        """Why a food is changed, as a sentence."""
        raise NotImplementedError

    def choices(self, one: Ingredient, dish: Dish) -> list[Choice]:
        """The best first. One whose swap `cannot` be done ends them."""
        setting, found = Setting(dish, one), list[Choice]()
        is_own = self.rulebook.is_own(one.food, self.name)
        for swap in () if is_own else (swap for goal in self.lenders for swap in swaps_for(goal)):
            if covers(swap.foods, one.food, self.lexicon) and setting.is_in(swap.when):
                if swap.cannot:
                    return [*found, Choice(one.food, swap)]
                found += self._chosen(swap, one.food)
        return [*found, *self._last_resorts(one.food, setting, is_first=not found)]

    def _chosen(self, swap: Swap, food: str) -> Iterator[Choice]:
        """The swap with its substitute, if the request allows that and all that comes with it."""
        added = (read_line(split_amount(text)[1], self.lexicon) for text in swap.add)
        if not all(self._fits(new, "") for line in added for new in line.foods):
            return
        if swap.use in (SAME, NONE):
            if swap.use == NONE or not self.bars(food):
                yield Choice(food if swap.use == SAME else None, swap)
        elif not swap.use:
            yield from (Choice(choice.new, swap) for choice in self._written(food))
        elif new := self._form_of(swap.use.format(food=food), food):
            yield Choice(new, swap)

    def _form_of(self, new: str, old: str) -> str | None:
        return new if self._fits(new, old) else None

    def _fits(self, new: str, old: str) -> bool:
        return new != old and self.terms.allows(new, old)

    def _written(self, food: str) -> list[Choice]:
        """The first of the rulebook's substitutes that the whole request allows, if any."""
        book, hard = self.rulebook, self.terms.hard_diets
        offered = book.substitutes(food, self.name) if book.substitute(food, self.name) else []
        fit = [Choice(name, note=note) for name, note in offered if self._fits(name, food)]
        if fit and fit[0].new != offered[0].name:
            fit.sort(key=lambda one: not all(self.lexicon.suits(one.new or "", d) for d in hard))
        return fit[:1]

    def _last_resorts(self, food: str, setting: Setting, *, is_first: bool) -> list[Choice]:
        raise NotImplementedError

    def _outcome(self, food: str) -> str | None:
        """What becomes of a food that is only an alternative, or that only a step names."""
        if not self.bars(food):
            return food
        return next((choice.new for choice in self._written(food)), None)


class HardDiet(Goal):
    @property
    def lenders(self) -> tuple[str, ...]:
        if self.name in HARD_DIETS:
            return (self.name,)
        return tuple(sorted(_EVERY_HARD_DIET, key=lambda diet: diet != self.name))

    def obstacles(self, dish: Dish) -> list[Ingredient]:
        """Those that vary by brand too, where there is a form that is sure."""
        unsure = (o for o in dish.ingredients if self._is_unsure(o.food) or self.bars(o.food))
        return sorted(unsure, key=lambda one: -one.grams)

    def _is_unsure(self, food: str) -> bool:
        verdict, _ = self.lexicon.verdict(food, self.name)
        return verdict is Verdict.depends and bool(self._written(food))

    def choices(self, one: Ingredient, dish: Dish) -> list[Choice]:
        found = super().choices(one, dish)
        if self.bars(one.food):
            return found
        # The steps need not name another brand of the same food.
        plain = [c for c in found if not c.swap.words and is_marked(c.new or "")]
        sure = [c._replace(swap=Swap(said=SAME), note=None) if c in plain else c for c in found]
        return [*sure, Choice(one.food)]

    def bars(self, food: str) -> bool:
        return self.lexicon.breaks(food, self.name)

    def why(self, food: str) -> str:
        reason = self.lexicon.verdict(food, self.name)[1].partition(", which")[0]
        return f"{reason[:1].upper()}{reason[1:]}."

    def _fits(self, new: str, old: str) -> bool:
        is_real = not is_contradiction(new, self.lexicon)
        return is_real and super()._fits(new, old) and self.lexicon.suits(new, self.name)

    def _form_of(self, new: str, old: str) -> str | None:
        """A borrowed swap has another diet's mark: vegetarian bacon may not be vegan."""
        plain = self.lexicon.plain_form(new)
        forms = [new, *self._marked(plain)] if plain != new else [new]
        return next((form for form in forms if self._fits(form, old)), None)

    def _marked(self, food: str) -> Iterator[str]:
        for mark in self.lexicon.marks:
            if self.lexicon.takes_mark(food, mark, key(food)):
                yield f"{mark} {food}"

    def _written(self, food: str) -> list[Choice]:
        """Or else the food with the diet's mark, if that is sold."""
        if (written := super()._written(food)) or self.rulebook.rules_out(food, self.name):
            return written
        # "Vegetarian chicken gravy" is not sold, and "vegetarian gravy" is.
        is_denied = any(is_contradiction(name, self.lexicon) for name in self._marked(food))
        sold = (
            name
            for kind in list(self.lexicon.narrowest_first(food))[: 1 + is_denied]
            for name in self._marked(kind)
            if self._fits(name, food) and is_sold(name.split()[0], kind, self.lexicon)
        )
        own = sorted(sold, key=lambda name: not name.startswith(self.name.replace("_", "-")))
        return [Choice(name) for name in own[:1] if self.bars(food)]

    def _last_resorts(self, food: str, setting: Setting, *, is_first: bool) -> list[Choice]:
        return (self._written(food) or [_left_out(food, setting)]) * is_first


class SoftDiet(Goal):
    """Its nutrient must fall from the `original`, whatever the request's other parts did to it."""

    def __init__(self, name: str, terms: Terms, rulebook: Rulebook, original: ParsedRecipe) -> None:
        super().__init__(name, terms, rulebook)
        self._start = self._amount(original)

    def _amount(self, recipe: ParsedRecipe) -> float:
        return sum(getattr(one.figures, SOFT_DIETS[self.name], 0) for one in weights(recipe))

    def fall(self, recipe: ParsedRecipe) -> float | None:
        """The share of the original's nutrient that is gone. None if it has none that we know."""
        return 1 - self._amount(recipe) / self._start if self._start else None

    @property
    def lenders(self) -> tuple[str, ...]:
        return _LENDERS.get(self.name, (self.name,))

    def obstacles(self, dish: Dish) -> list[Ingredient]:
        """The sources of its nutrient, the largest first."""
        amounts = {one: one.amount_of(SOFT_DIETS[self.name]) for one in dish.ingredients}
        least = _WORTH * sum(amounts.values())
        return [
            one
            for one in sorted(amounts, key=lambda one: -amounts[one])
            if (amounts[one] > least and (one.grams > _TRACE or one.function == "sweetener"))
            or (not one.grams and self.lexicon.breaks(one.food, self.name))
        ]

    def why(self, food: str) -> str:
        return f"For less {IN_WORDS[SOFT_DIETS[self.name]]}."

    def _fits(self, new: str, old: str) -> bool:
        # A food with a mark was chosen for it, which its substitute would lose.
        is_chosen = is_marked(old) or "imitation meat" in self.lexicon.kinds(old)
        return super()._fits(new, old) and not is_chosen

    def _form_of(self, new: str, old: str) -> str | None:
        mark, _, plain = new.partition(" ")
        is_real = mark not in self.lexicon.marks or is_sold(mark, plain, self.lexicon)
        return super()._form_of(new, old) if is_real else None

    def _last_resorts(self, food: str, setting: Setting, *, is_first: bool) -> list[Choice]:
        """The built-in rulebook is not used, as its substitutes suit only some dishes."""
        return [*self._written(food) * self.rulebook.is_own(food, self.name), Choice(food)]


class Without(Goal):
    def __init__(self, removal: Removal, terms: Terms, rulebook: Rulebook) -> None:
        super().__init__("removal", terms, rulebook)
        self.removal = removal
        self.unknown_words = None if removal.is_recognised else pattern_of([removal.name])

    @property
    def lenders(self) -> tuple[str, ...]:
        return ("removal", *_EVERY_HARD_DIET)

    def obstacles(self, dish: Dish) -> list[Ingredient]:
        return [one for one in dish.ingredients if self.bars(one.food)]

    def bars(self, food: str) -> bool:
        return self.removal.covers(food)

    def why(self, food: str) -> str:
        return f"To remove {self.removal.name}."

    def choices(self, one: Ingredient, dish: Dish) -> list[Choice]:
        """A substitute that the list has already gives way to one that it lacks."""
        found = super().choices(one, dish)
        others = list(takewhile(lambda choice: choice.new not in (None, one.food), found))
        others.sort(key=lambda choice: choice.new in dish.recipe.foods)
        return [*others, *found[len(others) :]]

    def _written(self, food: str) -> list[Choice]:
        return []

    def _last_resorts(self, food: str, setting: Setting, *, is_first: bool) -> list[Choice]:
        return [_left_out(food, setting)] * (is_first or not setting.is_in(["main"]))


def _left_out(food: str, setting: Setting) -> Choice:
    if setting.is_in(["essential"]):
        return Choice(food, Swap(cannot="The dish is made of {food}, and no rule replaces it."))
    return Choice(None, note="Nothing replaces it, so it is left out.")


def goals_of(terms: Terms, rulebook: Rulebook, original: ParsedRecipe) -> list[Goal]:
    """In the order in which they are met, which is not that of the request."""
    return [
        *(Without(removal, terms, rulebook) for removal in terms.removals),
        *(HardDiet(d, terms, rulebook) for d in terms.lexicon.diets if d in terms.diets),
        *(SoftDiet(diet, terms, rulebook, original) for diet in SOFT_DIETS if diet in terms.diets),
    ]
