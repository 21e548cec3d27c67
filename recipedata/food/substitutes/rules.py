"""Which foods a diet replaces, and with what. A food with no rule inherits that of its kind."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from recipedata.food.lexicon import HARD_DIETS, Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS

_COLUMNS = ("diet", "ingredient", "substitute", "note")
#: For each food and diet, the substitutes with their notes.
_Rules = dict[str, dict[str, list[tuple[str | None, str | None]]]]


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


def written_alternatives() -> pl.DataFrame:
    """With the same columns, the further substitutes of each food, in order."""
    diets = tomllib.loads(Path(__file__).with_name("alternatives.toml").read_text("utf-8"))
    rows = [
        (diet, food, substitute, note or None)
        for diet, tables in diets.items()
        for foods, notes in tables.items()
        for food in foods.split(", ")
        for substitute, note in notes.items()
    ]
    return pl.DataFrame(rows, dict.fromkeys(_COLUMNS, pl.String), orient="row")


class Substitute(NamedTuple):
    name: str
    note: str | None


class Rulebook:
    """Finds a food's substitutes. Of several `rules` for one food and diet, the first counts."""

    def __init__(
        self, rules: pl.DataFrame, lexicon: Lexicon, alternatives: pl.DataFrame | None = None
    ) -> None:
        self._lexicon = lexicon
        self._rules = _by_food(rules.unique(["diet", "ingredient"], keep="first"))
        self._alternatives = {} if alternatives is None else _by_food(alternatives)

    def substitute(self, food: str, diet: str) -> Substitute | None:
        """The first choice, by the rule of the food itself or else of its nearest kind."""
        for kind in self._kinds(food, diet):
            for name, note in _rules_of(self._rules, kind, diet):
                if name is None:
                    return None
                if found := self._suitable(name, kind, food, diet):
                    return Substitute(found, note)
        return None

    def substitutes(self, food: str, diet: str) -> list[Substitute]:
        """The first choice, and the alternatives of the nearest kind that has the same one.

        So a chicken thigh has those of poultry, and a ham hock does not have those of ham.
        """
        first = self.substitute(food, diet)
        notes = {first.name: first.note} if first else {}
        for kind in self._kinds(food, diet):
            rules = _rules_of(self._alternatives, kind, diet)
            if rules and self._are_alike(first, self.substitute(kind, diet)):
                for name, note in rules:
                    if name and (found := self._suitable(name, kind, food, diet)):
                        notes.setdefault(found, note)
                break
        return [Substitute(name, note) for name, note in notes.items() if name != food]

    def _kinds(self, food: str, diet: str) -> list[str]:
        """The foods whose rules may apply: itself, its purchase, then ever wider kinds."""
        lexicon = self._lexicon
        # A soft diet's rule for milk says nothing of skim milk.
        if diet in SOFT_DIETS and not breaks_diet(food, diet, lexicon):
            return [food]
        kinds = sorted(lexicon.kinds(food), key=lambda kind: (-len(lexicon.kinds(kind)), kind))
        return list(dict.fromkeys([food, lexicon.purchase(food), *kinds]))

    def _are_alike(self, one: Substitute | None, other: Substitute | None) -> bool:
        if one is None or other is None:
            return one is other
        marks = self._lexicon.marks
        return one.name == other.name or all(s.name.split()[0] in marks for s in (one, other))

    def _suitable(self, name: str, kind: str, food: str, diet: str) -> str | None:
        forms = self._inherited(name, kind, food, diet)
        return next((form for form in forms if suits(form, diet, self._lexicon)), None)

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


def _by_food(rules: pl.DataFrame) -> _Rules:
    found: _Rules = {}
    for diet, food, name, note in rules.select(_COLUMNS).rows():
        found.setdefault(food, {}).setdefault(diet, []).append((name, note))
    return found


def _rules_of(rules: _Rules, kind: str, diet: str) -> list[tuple[str | None, str | None]]:
    """A further diet borrows from the built-in hard ones: a vegan uses soy milk too."""
    by_diet = rules.get(kind, {})
    if diet in by_diet or diet in SOFT_DIETS or diet in HARD_DIETS:
        return by_diet.get(diet, [])
    return [rule for other in HARD_DIETS for rule in by_diet.get(other, [])]


@lru_cache(maxsize=4)
def written_rulebook(lexicon: Lexicon) -> Rulebook:
    return Rulebook(written_rules(), lexicon, written_alternatives())
