"""What is known of an ingredient line once it has been read."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from recipedata.food.lexicon.stems import key
from recipedata.food.lexicon.verdicts import Verdict
from recipedata.recipe.amounts.totals import Amount, Stated
from recipedata.recipe.amounts.units import MEASURES, METRIC
from recipedata.recipe.lines.judgement import Judgement
from recipedata.recipe.lines.weighing import Weight


class Line(NamedTuple):
    text: str
    #: "food", "blank", "heading", "note" or "equipment".
    kind: str
    #: Its foods' entries in the lexicon, and the cleaned names of those that the lexicon lacks.
    ingredients: tuple[str, ...]
    unrecognised: tuple[str, ...]
    #: The entries that it only speaks of, such as the tuna in "oil, for the tuna".
    named: tuple[str, ...]
    #: The entries that it says it may contain.
    warned: tuple[str, ...]
    is_optional: bool
    has_alternatives: bool
    #: By hard diet.
    diets: Mapping[str, Judgement]
    #: The allergens that are not `ok` in the foods that it asks for, each with its reason.
    allergens: Mapping[str, tuple[Verdict, str]]
    #: The food as the line words it.
    name: str
    stated: Stated = Stated()
    preparation: str | None = None
    weight: Weight = Weight()

    @property
    def foods(self) -> tuple[str, ...]:
        """All that it lists, recognised or not."""
        return (*self.ingredients, *self.unrecognised)

    @property
    def distinct_foods(self) -> tuple[str, ...]:
        """Each food once. "Duck leg confit" lists duck and its own name, and is only duck here."""
        known = {word for food in self.ingredients for word in key(food)}
        return (*self.ingredients, *(n for n in self.unrecognised if known.isdisjoint(key(n))))

    def foods_on(self, diet: str | None) -> tuple[str, ...]:
        """Its foods, less the alternatives and optional ones that a hard diet bans."""
        judged = self.diets.get(diet or "")
        return (*judged.keeps, *self.unrecognised) if judged else self.foods

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return self.stated.amounts

    @property
    def grams(self) -> float | None:
        return self.weight.grams

    @property
    def is_counted(self) -> bool:
        """Whether its amount is a number of pieces, and no weight or volume."""
        units = {amount.unit for amount in self.amounts}
        return bool(units) and units.isdisjoint({*MEASURES, "can", "tin"})


def is_metric(lines: Iterable[Line]) -> bool:
    """Whether over a third of the lines with an amount are measured in metric units."""
    units = [amount.unit for line in lines for amount in line.amounts[:1]]
    return 3 * sum(unit in METRIC for unit in units) > len(units)
