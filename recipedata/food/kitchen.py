"""What a food does in a dish, what can stand in for it, and whether it is sold: kitchen.toml."""

from collections.abc import Iterable
from functools import lru_cache

from recipedata.food.data_files import read_toml
from recipedata.food.lexicon import Lexicon

KITCHEN = read_toml("kitchen.toml")
_FUNCTIONS = {food: name for name, foods in KITCHEN["functions"].items() for food in foods}
_SAFE = {food: int(heat) for heat, foods in KITCHEN["safe"].items() for food in foods}


@lru_cache(maxsize=1 << 16)
def _kinds(food: str, lexicon: Lexicon) -> list[str]:
    """Narrowest first. An imitation is first of all what it imitates."""
    return sorted(lexicon.narrowest_first(food), key=lambda kind: kind.startswith("imitation "))


@lru_cache(maxsize=1 << 16)
def function_of(food: str, lexicon: Lexicon) -> str:
    kinds = _kinds(food, lexicon)
    return next((_FUNCTIONS[kind] for kind in kinds if kind in _FUNCTIONS), "other")


def unmarked(food: str, lexicon: Lexicon) -> str:
    """Butter, of "low-fat vegan butter"."""
    plain = lexicon.plain_form(food)
    return food if plain == food else unmarked(plain, lexicon)


@lru_cache(maxsize=1 << 16)
def measured_as(food: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The foods whose usual amounts hold for this one, the nearest first.

    They all have its function: almond flour is not used as almonds are.
    """
    plain, function = unmarked(food, lexicon), function_of(food, lexicon)
    kinds = (plain, *lexicon.narrowest_first(lexicon.purchase(plain)))
    alike = (k for k in kinds if k in lexicon.entries and function_of(k, lexicon) == function)
    return tuple(dict.fromkeys(KITCHEN["used_like"].get(kind, kind) for kind in alike))


def is_among(food: str, listed: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether a list of kitchen.toml covers a food, by its narrowest kind or by its function."""
    return lists_first(listed, (*_kinds(food, lexicon), function_of(food, lexicon)))


def lists_first(listed: Iterable[str], kinds: Iterable[str]) -> bool:
    """Whether the first of `kinds` that a list names is in it, and not taken out by a "-"."""
    signs = {entry.removeprefix("-"): not entry.startswith("-") for entry in listed}
    return next((signs[kind] for kind in kinds if kind in signs), False)


@lru_cache(maxsize=1 << 16)
def has_trait(food: str, trait: str, lexicon: Lexicon) -> bool:
    is_real = "imitation meat" not in lexicon.kinds(food)
    return is_real and is_among(food, KITCHEN["traits"].get(trait, ()), lexicon)


def safe_heat(food: str, lexicon: Lexicon) -> int:
    """The °F that the food must reach inside, or 0."""
    if "imitation meat" in lexicon.kinds(food):
        return 0
    heats = [_SAFE[kind] for kind in _kinds(food, lexicon) if kind in _SAFE]
    return max(heats) if heats and all(heats) else 0


@lru_cache(maxsize=1 << 16)
def potency(food: str, lexicon: Lexicon) -> float:
    """How many times its own weight of another food it can stand in for."""
    kinds, known = (*_kinds(food, lexicon), function_of(food, lexicon)), KITCHEN["potency"]
    return next((known[kind] for kind in kinds if kind in known), 1.0)


def least_minutes(food: str, lexicon: Lexicon) -> float:
    """The least that a raw food must cook for."""
    minutes = KITCHEN["least_minutes"]
    return next((minutes[kind] for kind in _kinds(food, lexicon) if kind in minutes), 0.0)


@lru_cache(maxsize=1 << 16)
def is_sold(mark: str, food: str, lexicon: Lexicon) -> bool:
    """Whether shops have a plain food with a mark, or the food meets the mark as it is."""
    meaning = lexicon.marks[mark]
    lists = [KITCHEN["sold"].get(one) for one in KITCHEN["sold_as"].get(mark, [mark])]
    is_needed = lexicon.high(food).intersection(meaning.lowers) or lexicon.how_it_has(
        food, frozenset(meaning.free_of)
    )
    if not is_needed or None in lists or f"{mark} {food}" in lexicon.spellings():
        return True
    return any(is_among(food, listed, lexicon) for listed in lists)
