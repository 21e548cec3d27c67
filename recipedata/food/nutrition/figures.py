"""A food's figures per 100 g, and what a mark such as "low-fat" makes of them."""

from typing import NamedTuple


class Figures(NamedTuple):
    """Kilocalories, and grams of each nutrient. `carb` includes fibre and sugar."""

    calorie: float
    fat: float
    carb: float
    sugar: float


#: The shares of its fat, sugar and other carbohydrate that a marked food keeps.
_KEPT = {
    "fat-free": (0.03, 1.0, 1.0),
    "low-fat": (0.5, 1.0, 1.0),
    "sugar-free": (1.0, 0.03, 1.0),
    "low-sugar": (1.0, 0.5, 1.0),
    "low-carb": (1.0, 0.15, 0.4),
    "low-calorie": (0.5, 0.5, 1.0),
}


def marked(plain: Figures, mark: str, is_drink: bool) -> Figures:
    """The figures of a marked food. A gram less of fat saves 9 kcal, and of carbohydrate 4."""
    if mark not in _KEPT:
        return plain
    is_diet_drink = is_drink and mark == "low-calorie"
    of_fat, of_sugar, of_starch = _KEPT["sugar-free" if is_diet_drink else mark]
    fat, sugar = plain.fat * of_fat, plain.sugar * of_sugar
    carb = sugar + max(plain.carb - plain.sugar, 0) * of_starch
    saved = 9 * (plain.fat - fat) + 4 * (plain.carb - carb)
    return Figures(max(plain.calorie - saved, 4 * carb + 8 * fat, 0), fat, carb, sugar)
