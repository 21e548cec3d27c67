"""Which foods a diet replaces, and with what. A food with no rule inherits that of its kind."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.ingredients.lexicon import HARD_DIETS, Lexicon, Verdict


def breaks_diet(name: str, diet: str, lexicon: Lexicon) -> bool:
    """Whether a food violates a hard diet, or is a main source of what a soft one lowers."""
    if diet in SOFT_DIETS:
        return SOFT_DIETS[diet] in lexicon.high(name)
    return lexicon.verdict(name, diet)[0] is Verdict.violates


def is_banned(name: str, diets: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether a food violates one of the hard diets among these."""
    return any(breaks_diet(name, diet, lexicon) for diet in diets if diet not in SOFT_DIETS)


def may_stay(name: str, diets: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether a food is neither banned nor unknown on each hard diet among these."""
    verdicts = {lexicon.verdict(name, diet)[0] for diet in diets if diet not in SOFT_DIETS}
    return verdicts <= {Verdict.ok, Verdict.depends}


def suits(name: str, diet: str, lexicon: Lexicon) -> bool:
    """Whether a food may be a substitute. One that is unknown or varies by brand may not."""
    if diet in SOFT_DIETS:
        return name in lexicon and not breaks_diet(name, diet, lexicon)
    return lexicon.verdict(name, diet)[0] is Verdict.ok


def written_rules() -> pl.DataFrame:
    """`diet, ingredient, substitute, note`. A null substitute says that nothing will do."""
    return pl.read_csv(Path(__file__).with_name("rules.csv"), infer_schema=False, glob=False)


class Substitute(NamedTuple):
    name: str
    note: str | None


class Rulebook:
    """Finds a food's substitute. Of several rules for one food and diet, the first counts."""

    def __init__(self, rules: pl.DataFrame, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rules: dict[str, dict[str, tuple[str | None, str | None]]] = {}
        for diet, food, *rule in rules.select("diet", "ingredient", "substitute", "note").rows():
            self._rules.setdefault(food, {}).setdefault(diet, tuple(rule))

    def substitute(self, food: str, diet: str) -> Substitute | None:
        """By the rule of the food itself, or else of the narrowest kind that it is of."""
        lexicon = self._lexicon
        for kind in sorted(lexicon.kinds(food), key=lambda k: (-len(lexicon.kinds(k)), k)):
            # A soft diet's rule for milk says nothing of skim milk.
            if diet in SOFT_DIETS and kind != food and not breaks_diet(food, diet, lexicon):
                return None
            for name, note in self._rules_of(kind, diet):
                if name is None:
                    return None
                for candidate in self._inherited(name, kind, food, diet):
                    if suits(candidate, diet, lexicon):
                        return Substitute(candidate, note)
        return None

    def _rules_of(self, kind: str, diet: str) -> list[tuple[str | None, str | None]]:
        """A further diet borrows from the built-in hard ones: a vegan uses soy milk too."""
        rules = self._rules.get(kind, {})
        if diet in rules:
            return [rules[diet]]
        if diet in SOFT_DIETS or diet in HARD_DIETS:
            return []
        return [rules[other] for other in HARD_DIETS if other in rules]

    def _inherited(self, name: str, kind: str, food: str, diet: str) -> Iterator[str]:
        """Pasta's "gluten-free pasta" is penne's "gluten-free penne"."""
        marks = self._lexicon.marks
        mark, _, plain = name.partition(" ")
        if mark not in marks:
            yield name
            return
        # The denied mark of "non-vegetarian gravy" is no part of its substitute's name.
        plain = re.sub(r"^non-\S+ ", "", food) if plain == kind else plain
        yield f"{mark} {plain}"
        if diet not in SOFT_DIETS:
            # A borrowed rule has another diet's mark: vegetarian bacon may not be vegan.
            yield from (f"{other} {plain}" for other in marks)


@lru_cache(maxsize=4)
def written_rulebook(lexicon: Lexicon) -> Rulebook:
    return Rulebook(written_rules(), lexicon)
